import EpisodeBase
import EpisodeIndex
import Foundation

/// Turns feeds' addresses between a server's spelling and ours.
struct FeedAddresses: Sendable {
    let service: SyncAccount.Service
    var aliases: [String: URL]
    /// What the server lists, as it spells it.
    var listed: [String] = []
    /// The source of the subscription that has or had each address, by its comparable form.
    var sources: [String: URL] = [:]
    /// The address under which other devices know each subscription, by its source.
    var shared: [String: URL] = [:]

    /// Nil for what is no web address.
    func url(for listed: String) -> URL? {
        var address = listed
        // gpodder.net and its ports escape a query's escapes again, so that "%20" comes back as "%2520".
        if service == .gpodder, let queryStart = address.firstIndex(of: "?") {
            let query = address[queryStart...]
                .replacingOccurrences(of: "%25([0-9A-Fa-f]{2})", with: "%$1", options: .regularExpression)
            address.replaceSubrange(queryStart..., with: query)
        }
        return URL(portableAddress: address).map { aliases[$0.comparable] ?? $0 }
    }
}
