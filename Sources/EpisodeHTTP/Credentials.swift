import Foundation

/// A user name and a password for HTTP Basic authentication. Printing or dumping them shows neither.
public struct Credentials: Sendable, Hashable, CustomStringConvertible, CustomReflectable {
    /// The user name.
    public var user: String
    /// The password.
    public var password: String

    /// Makes credentials.
    public init(user: String, password: String) {
        self.user = user
        self.password = password
    }

    /// A placeholder.
    public var description: String { "<credentials>" }
    /// Shows nothing to `dump` and to debuggers.
    public var customMirror: Mirror { Mirror(self, children: []) }

    /// See https://www.rfc-editor.org/rfc/rfc7617.
    var header: String { "Basic " + Data("\(user):\(password)".utf8).base64EncodedString() }
}

extension URL {
    /// The address as it is requested, without a user, a password or a fragment; and the credentials that it held.
    package func separatingCredentials() -> (url: URL, credentials: Credentials?) {
        guard var parts = URLComponents(url: self, resolvingAgainstBaseURL: true) else { return (self, nil) }
        let credentials = parts.user.map { Credentials(user: $0, password: parts.password ?? "") }
        (parts.user, parts.password, parts.fragment) = (nil, nil, nil)
        return (parts.url ?? self, credentials)
    }
}

/// The server behind an http or https address.
package struct Origin: Hashable, Sendable {
    package let host: String
    private let port: Int
    private let isSecure: Bool

    package init?(_ url: URL) {
        guard let scheme = url.scheme?.lowercased(), scheme == "http" || scheme == "https", let host = url.host,
            !host.isEmpty
        else { return nil }
        self.host = host.lowercased()
        isSecure = scheme == "https"
        port = url.port ?? (isSecure ? 443 : 80)
    }

    /// Credentials stay with their own server, and follow it only from http to https.
    package func sharesCredentials(with url: URL) -> Bool {
        guard let other = Origin(url) else { return false }
        return other == self || (other.host == host && !isSecure && port == 80 && other.isSecure && other.port == 443)
    }
}
