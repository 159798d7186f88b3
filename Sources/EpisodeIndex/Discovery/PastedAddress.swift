import EpisodeHTTP
import EpisodeKit
import Foundation

/// What someone has typed or pasted to name a show.
package enum PastedAddress: Equatable {
    case complete(URL)
    /// Such as `example.com/feed`.
    case withoutScheme(secure: URL, plain: URL)
    /// Such as `feed://example.com`, which stands for http, though https may well work.
    case podcastScheme(secure: URL, plain: URL)
    /// A link to Apple Podcasts, by the show's number there.
    case apple(id: String)

    private static let appleHosts = ["podcasts.apple.com", "itunes.apple.com"]
    /// `show.xml` is a file's name, though it has the form of a host's.
    private static let fileExtensions: Set = ["xml", "rss", "atom", "json", "opml", "gz", "txt", "html"]

    /// Nil for anything but a web address.
    package init?(_ pasted: String) {
        let text = pasted.trimmingCharacters(in: .whitespacesAndNewlines.union(CharacterSet(charactersIn: "<>\"“”")))
        let hasScheme = text.prefix { $0 != "/" && $0 != "?" }.hasSuffix(":") || text.lowercased().hasPrefix("feed:")
        guard hasScheme || Self.startsWithHost(text), AddressCheck.problem(in: text) == nil,
            let url = URL(feedAddress: hasScheme ? text : "https://" + text),
            AddressCheck.problem(in: url.absoluteString) == nil
        else { return nil }

        if let id = Self.appleID(in: url) {
            self = .apple(id: id)
        } else if !url.isWebAddress {
            return nil
        } else if !hasScheme, let plain = URL(feedAddress: "http://" + text) {
            self = .withoutScheme(secure: url, plain: plain)
        } else if URL.leavesSchemeOpen(text), let secure = url.withHTTPS {
            self = .podcastScheme(secure: secure, plain: url)
        } else {
            self = .complete(url)
        }
    }

    /// A user name is refused here, as it cannot be told from a scheme, and its password might go out unencrypted.
    private static func startsWithHost(_ text: String) -> Bool {
        let server = text.prefix { !"/?#".contains($0) }.split(separator: ":", omittingEmptySubsequences: false)
        guard server.count == 1 || (server.count == 2 && UInt16(server[1]) != nil) else { return false }
        let labels = server[0].lowercased().split(separator: ".", omittingEmptySubsequences: false)
        guard labels.allSatisfy({ !$0.isEmpty && $0.allSatisfy { $0.isLetter || $0.isNumber || $0 == "-" } }) else {
            return false
        }
        if server.count == 2 || labels == ["localhost"] { return true }
        guard labels.count > 1, let last = labels.last else { return false }
        let isIPAddress = labels.count == 4 && labels.allSatisfy { UInt8($0) != nil }
        return isIPAddress || (last.count > 1 && last.allSatisfy(\.isLetter) && !fileExtensions.contains(String(last)))
    }

    /// From `/us/podcast/name/id123`, or the older `viewPodcast?id=123`.
    private static func appleID(in url: URL) -> String? {
        guard let host = url.host?.lowercased(), appleHosts.contains(where: { host == $0 || host.hasSuffix("." + $0) })
        else { return nil }
        let inPath = url.pathComponents.filter { $0.hasPrefix("id") }.map { String($0.dropFirst("id".count)) }
        let inQuery = URLComponents(url: url, resolvingAgainstBaseURL: true)?.queryItems?.filter { $0.name == "id" }
        let candidates = inPath.reversed() + (inQuery ?? []).compactMap(\.value)
        return candidates.first { UInt64($0) != nil && $0.allSatisfy(\.isNumber) }
    }
}
