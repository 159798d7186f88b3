import EpisodeBase
import Foundation

/// One cookie, which goes back only to the host that set it. See https://www.rfc-editor.org/rfc/rfc6265#section-5.2.
///
/// It lasts for the few moments of one chain of redirects, so its `Path` and `Expires` are not read.
struct Cookie {
    /// The `name=value` at the start of a header, or one of the attributes after it.
    private struct Field {
        let name: String
        /// Nil if there is no `=`.
        let value: String?

        init(_ text: Substring) {
            let parts = text.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false)
            let trimmed = parts.map { $0.trimmingCharacters(in: .whitespaces) }
            name = trimmed.first ?? ""
            value = trimmed.dropFirst().first
        }
    }

    private static let mostBytes = 4096

    /// Whether it is sent only to remove the cookie of its name, by a `Max-Age` of zero or less.
    let isRemoval: Bool
    private let name: String
    private let value: String
    private let host: Address.Host
    private let needsHTTPS: Bool

    /// Reads one `Set-Cookie` header. Fails if it is malformed or too long, or names a domain that is not the host's.
    init?(_ header: String, sentBy host: Address.Host) {
        guard header.utf8.count <= Self.mostBytes else { return nil }
        let fields = header.split(separator: ";", omittingEmptySubsequences: false).map(Field.init)
        guard let first = fields.first, !first.name.isEmpty, let value = first.value else { return nil }
        // A transport would leave out the whole header, with the other cookies in it.
        guard !first.name.hasASCIIControl, !value.hasASCIIControl else { return nil }

        var attributes: [String: String] = [:]
        for field in fields.dropFirst() { attributes[field.name.lowercased()] = field.value ?? "" }
        let domain = String(attributes["domain", default: ""].lowercased().trimmingPrefix("."))
        guard domain.isEmpty || host.isWithin(domain) else { return nil }

        name = first.name
        self.value = value
        self.host = host
        needsHTTPS = attributes["secure"] != nil
        let maximumAge = attributes["max-age"].flatMap { Int($0) } ?? .max
        isRemoval = maximumAge <= 0
    }

    /// The cookie as a request carries it.
    var pair: String { "\(name)=\(value)" }

    func replaces(_ other: Cookie) -> Bool { name == other.name && host == other.host }

    /// As in browsers, the port plays no part.
    func belongs(to origin: Address.Origin) -> Bool { origin.host == host && (origin.isSecure || !needsHTTPS) }
}
