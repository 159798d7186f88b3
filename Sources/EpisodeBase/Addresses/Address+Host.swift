import Foundation

extension Address {
    /// A server's name or number, without a port.
    package struct Host: Hashable, Sendable {
        /// In lower case.
        package let name: String

        package init(_ name: some StringProtocol) { self.name = name.lowercased() }

        /// Whether this is an IPv4 or IPv6 address rather than a name.
        package var isIPAddress: Bool {
            if name.contains(":") { return true }
            let numbers = labels
            return numbers.count == 4 && numbers.allSatisfy { UInt8($0) != nil }
        }

        package var isLocalhost: Bool { name == "localhost" }

        /// Whether this is the domain itself, or a name under it.
        package func isWithin(_ domain: String) -> Bool {
            name == domain || (!isIPAddress && name.hasSuffix("." + domain))
        }

        private var labels: [Substring] { name.split(separator: ".", omittingEmptySubsequences: false) }
    }

    package var host: Host? { url.host.map { Host($0) } }
}

// Without a scheme, `show.fm` and `show.xml` have one form. How sure a caller must be depends on what else the text
// could be where it stands.
extension Address.Host {
    private static let commonDomains: Set<Substring> = [
        "com", "org", "net", "edu", "gov", "fm", "tv", "io", "uk", "de", "au",
    ]
    private static let lessCommonDomains: Set<Substring> = [
        "info", "app", "dev", "xyz", "audio", "radio", "show", "media", "news", "blog", "online", "site", "live",
        "studio",
    ]
    private static let fileExtensions: Set<Substring> = ["xml", "rss", "atom", "json", "opml", "gz", "txt", "html"]

    /// For a link in a feed, where anything else is a relative path.
    package var isCertainlyHost: Bool {
        name.hasPrefix("www.") || topLevelDomain.map(Self.commonDomains.contains) == true
    }

    /// For a command's operand, where anything else is a mistyped file name that no name server should see.
    package var isProbablyHost: Bool {
        if isCertainlyHost || isLocalhost || isIPAddress { return true }
        guard let domain = topLevelDomain else { return false }
        let isCountry = domain.count == 2
        return isCountry || Self.lessCommonDomains.contains(domain)
    }

    /// For text that was pasted to name a show, where nothing else makes sense.
    package var isPossiblyHost: Bool {
        guard isWellFormed else { return false }
        if isLocalhost || isIPAddress { return true }
        guard let domain = topLevelDomain else { return false }
        return domain.count > 1 && domain.allSatisfy(\.isLetter) && !Self.fileExtensions.contains(domain)
    }

    /// Whether the name is made of letters, digits and hyphens, with single dots between.
    package var isWellFormed: Bool {
        labels.allSatisfy { label in
            !label.isEmpty && label.allSatisfy { $0.isLetter || $0.isNumber || $0 == "-" }
        }
    }

    /// Nil for a name without a dot.
    private var topLevelDomain: Substring? { labels.dropFirst().last }
}
