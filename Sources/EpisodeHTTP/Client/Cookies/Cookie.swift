import Foundation

/// One cookie, and the addresses that it goes to. See https://www.rfc-editor.org/rfc/rfc6265#section-5.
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
    /// Under a country's code these are registries, as `co.uk` is. They stand in for the Public Suffix List.
    private static let registryLabels: Set<Substring> = ["ac", "co", "com", "edu", "gov", "ne", "net", "or", "org"]

    let path: String
    /// Such a cookie only removes the one that it replaces. Any other outlasts the few moments of a chain.
    let isExpired: Bool
    private let name: String
    private let value: String
    private let domain: String
    private let includesSubdomains: Bool
    private let needsHTTPS: Bool

    /// Reads one `Set-Cookie` header. Fails if it is malformed or too long, or names a domain that is not the host's.
    init?(_ header: String, from url: URL) {
        guard header.utf8.count <= Self.mostBytes, let host = Origin(url)?.host else { return nil }
        let fields = header.split(separator: ";", omittingEmptySubsequences: false).map(Field.init)
        guard let first = fields.first, !first.name.isEmpty, let value = first.value else { return nil }
        // A transport would leave out the whole header, with the other cookies in it.
        guard !first.name.hasASCIIControl, !value.hasASCIIControl else { return nil }
        name = first.name
        self.value = value

        var attributes: [String: String] = [:]
        for field in fields.dropFirst() { attributes[field.name.lowercased()] = field.value ?? "" }

        let statedDomain = String(attributes["domain", default: ""].lowercased().trimmingPrefix("."))
        includesSubdomains = Self.mayBeShared(statedDomain) && Self.isHost(host, within: statedDomain)
        guard includesSubdomains || statedDomain.isEmpty || statedDomain == host else { return nil }
        domain = includesSubdomains ? statedDomain : host

        let statedPath = attributes["path", default: ""]
        path = statedPath.hasPrefix("/") ? statedPath : Self.folder(of: url)
        needsHTTPS = attributes["secure"] != nil
        isExpired = Self.hasExpired(attributes)
    }

    /// The cookie as a request carries it.
    var pair: String { "\(name)=\(value)" }

    func replaces(_ other: Cookie) -> Bool {
        name == other.name && domain == other.domain && path == other.path
    }

    /// As in browsers, the port plays no part.
    func belongs(to url: URL) -> Bool {
        guard let origin = Origin(url) else { return false }
        if needsHTTPS, !origin.isSecure { return false }
        let isRightHost = includesSubdomains ? Self.isHost(origin.host, within: domain) : origin.host == domain
        return isRightHost && covers(Self.path(of: url))
    }

    private func covers(_ requestPath: String) -> Bool {
        let folder = path.hasSuffix("/") ? path : path + "/"
        return requestPath == path || requestPath.hasPrefix(folder)
    }

    private static func isHost(_ host: String, within domain: String) -> Bool {
        if host == domain { return true }
        return !host.isIPAddress && host.hasSuffix("." + domain)
    }

    /// False for a domain such as `com` or `co.uk`, whose hosts have nothing to do with each other.
    private static func mayBeShared(_ domain: String) -> Bool {
        let labels = domain.split(separator: ".")
        guard labels.count == 2 else { return labels.count > 2 }
        let isUnderCountry = labels[1].count == 2
        return !(isUnderCountry && registryLabels.contains(labels[0]))
    }

    /// The path as it is sent, with its escapes and any slash at its end.
    private static func path(of url: URL) -> String {
        let path = URLComponents(url: url, resolvingAgainstBaseURL: true)?.percentEncodedPath ?? ""
        return path.isEmpty ? "/" : path
    }

    private static func folder(of url: URL) -> String {
        let path = path(of: url)
        guard let slash = path.lastIndex(of: "/"), slash != path.startIndex else { return "/" }
        return String(path[..<slash])
    }

    private static func hasExpired(_ attributes: [String: String]) -> Bool {
        if let text = attributes["max-age"], let seconds = Int(text) { return seconds <= 0 }
        guard let text = attributes["expires"], let date = CookieDate.read(text) else { return false }
        return date <= Date()
    }
}
