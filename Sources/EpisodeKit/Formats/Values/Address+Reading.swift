import EpisodeBase
import Foundation

// Reading text is here, and not beside the type, because it shares the parser's `URLReader`.
extension Address {
    /// Podcast directories write these in place of `http:` to open a podcast app.
    private static let podcastSchemes = ["feed:", "itpc:", "pcast:", "podcast:", "rss:"]
    private static let quotingCharacters = CharacterSet(charactersIn: "<>\"“”")

    /// Reads an address as lists and pages write it. A scheme such as `feed:` or `itpc:` is read as `http:`.
    package init?(written text: String) {
        var text = text.trimmingCharacters(in: .whitespacesAndNewlines)
        var writtenScheme = WrittenScheme.stated
        if let podcastScheme = Self.podcastSchemes.first(where: text.lowercased().hasPrefix) {
            text = String(text.dropFirst(podcastScheme.count).drop { $0 == "/" })
            if !text.hasPrefix("http://"), !text.hasPrefix("https://") {
                text = "http://" + text
                writtenScheme = .podcast
            }
        }
        guard let url = URLReader.read(text, base: nil) else { return nil }
        self.init(url, writtenScheme: writtenScheme)
    }

    /// Reads a URL that a caller has given for a feed, which may have a scheme such as `feed:`.
    package init(feedURL url: URL) {
        let reread = url.isFileURL ? nil : Address(written: url.absoluteString)
        self = reread ?? Address(url)
    }

    /// Reads an address that someone has typed. Fails if a password in it would be taken for the host or the path.
    package init?(typed text: String) {
        guard Self.passwordProblem(in: text) == nil, let address = Address(written: text) else { return nil }
        // Reading may have added the scheme, without which the check sees no address.
        guard Self.passwordProblem(in: address.url.absoluteString) == nil else { return nil }
        self = address
    }

    /// Reads typed text that may be either an address or a file's path. Fails if it is a path.
    package init?(typedUnlessPath text: String) {
        guard text.contains("://"), !FileManager.default.fileExists(atPath: text) else { return nil }
        self.init(typed: text)
    }

    /// Reads pasted text, which may be in quotation marks and may lack its scheme.
    package init?(pasted: String) {
        let text = pasted.trimmingCharacters(in: Self.quotingCharacters.union(.whitespacesAndNewlines))
        let hasScheme = text.prefix { $0 != "/" && $0 != "?" }.hasSuffix(":") || text.lowercased().hasPrefix("feed:")
        if hasScheme {
            self.init(typed: text)
        } else if Self.startsWithHost(text), let address = Address(typed: "http://" + text) {
            self.init(address.url, writtenScheme: .missing)
        } else {
            return nil
        }
    }

    /// A user name is refused here, as it cannot be told from a scheme.
    private static func startsWithHost(_ text: String) -> Bool {
        let server = text.prefix { !"/?#".contains($0) }
        guard let colon = server.firstIndex(of: ":") else { return Host(server).isPossiblyHost }
        let port = UInt16(server[colon...].dropFirst())
        return port != nil && Host(server[..<colon]).isWellFormed
    }
}
