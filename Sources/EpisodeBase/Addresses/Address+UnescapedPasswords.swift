import Foundation

// Finds a user name or password that was typed into an address without percent-encoding.
//
// A `#`, `/` or `?` ends an address's host part. So `http://me:12#34@example.com/feed` is a valid URL whose host is
// `me`, and a request for it, or an error about it, would give away a piece of the password.
extension Address {
    private static let advice = """
        the address seems to have a user name or password with a special character; percent-encode it \
        (# as %23, / as %2F, ? as %3F, @ as %40), and write any @ after the host as %40 too
        """
    private static let usualPorts: Set<UInt16> = [80, 443, 8000, 8080, 8443]

    /// A message that says what to do and quotes nothing of the address; nil if the address has no such fault.
    ///
    /// The text need not be a valid URL. If it can be read either way, it is refused: `%40` settles the matter.
    package static func passwordProblem(in address: String) -> String? {
        guard let text = textAfterScheme(of: address) else { return nil }
        let authority = text.prefix { !"/?#".contains($0) }
        let rest = text.dropFirst(authority.count)
        if authority.count(where: { $0 == "@" }) > 1 { return advice }
        guard rest.contains("@"), hasColonBeforeAtSign(text) else { return nil }

        let server = authority.split(separator: "@", omittingEmptySubsequences: false).last ?? ""
        return isServer(server, followedBy: rest) ? nil : advice
    }

    /// Whether a message must not quote this text. That is also so for an address without its scheme.
    package static func mayHoldPassword(_ text: String) -> Bool {
        let startsLikePath = text.hasPrefix("./") || text.hasPrefix("../") || text.hasPrefix("/")
        if startsLikePath, !text.contains("//") { return false }
        return hasColonBeforeAtSign(text[...])
    }

    /// Nil for text without a scheme, and for the address of a local file.
    private static func textAfterScheme(of address: String) -> Substring? {
        guard !address.lowercased().hasPrefix("file:///") else { return nil }
        guard let separator = address.range(of: "://") else { return nil }
        return address[separator.upperBound...].drop { $0 == "/" }
    }

    private static func hasColonBeforeAtSign(_ text: Substring) -> Bool {
        text.utf8.drop { $0 != UInt8(ascii: ":") }.contains(UInt8(ascii: "@"))
    }

    /// Whether `server` is a host with its port, rather than a user name with the start of a password.
    private static func isServer(_ server: Substring, followedBy rest: Substring) -> Bool {
        if server.hasPrefix("[") { return true }
        let parts = server.split(separator: ":", maxSplits: 1, omittingEmptySubsequences: false)
        let host = Host(parts.first ?? "")
        var hasUsualPort = true
        if parts.count == 2 {
            guard let port = UInt16(parts[1]) else { return false }
            hasUsualPort = usualPorts.contains(port)
        }
        if host.isLocalhost || host.isIPAddress { return true }
        if host.name.contains("."), hasUsualPort, rest.hasPrefix("/") { return true }
        return hasOnlyOrdinaryAtSigns(rest)
    }

    /// Whether every `@` is like that of `/@show` or `?email=a@example.com`, and so not the end of a password.
    private static func hasOnlyOrdinaryAtSigns(_ rest: Substring) -> Bool {
        let pieces = rest.split(separator: "@", omittingEmptySubsequences: false)
        var isInQuery = false
        for (before, after) in zip(pieces, pieces.dropFirst()) {
            if before.contains("#") { return false }
            if before.contains("?") { isInQuery = true }
            let isOrdinary = isInQuery ? isQueryValue(before, after) : isHandle(before, after)
            if !isOrdinary { return false }
        }
        return true
    }

    private static func isQueryValue(_ before: Substring, _ after: Substring) -> Bool {
        let restOfValue = after.prefix { $0 != "&" }
        return before.contains("=") && !restOfValue.contains { "/:".contains($0) }
    }

    private static func isHandle(_ before: Substring, _ after: Substring) -> Bool {
        let name = after.prefix { !"/?#".contains($0) }
        let looksLikeHost = Host(name).isLocalhost || name.contains { ".:".contains($0) }
        return before.hasSuffix("/") && !looksLikeHost
    }
}
