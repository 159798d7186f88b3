import EpisodeBase
import EpisodeHTTP
import EpisodeKit
import Foundation

/// Names a feed or an episode outside this file. IDs cannot: they differ between devices once a feed has moved.
///
/// Any part may be missing, as other apps keep only some of them. A key with none names the library itself.
package struct PortableKey: Hashable, Sendable, Codable {
    package struct Episode: Hashable, Sendable, Codable {
        package var guid: String?
        /// The enclosure's address, without any password.
        package var media: String?
        var title: String?
        var publishedAt: Date?
        var length: Int64?
        package var duration: TimeInterval?
    }

    package var feedAddress: String?
    /// The feed's `podcast:guid`, in lower case.
    var feedGUID: String?
    /// Only for a feed that is not on the web. Its ID comes from its content, and so is the same at another path.
    var feedID: FeedID?
    /// Nil for a key that names the feed itself.
    package var episode: Episode?
}

extension PortableKey {
    package init(address: String, guid: String?, media: String?) {
        self.init(feedAddress: address, episode: Episode(guid: guid, media: media))
    }

    /// The key of this one's feed.
    var feed: PortableKey { naming(nil) }

    var namesFeed: Bool { feedAddress != nil || feedGUID != nil || feedID != nil }

    /// Nil for a file, which no other device and no stranger may lead us to.
    var webAddress: URL? { feedAddress.flatMap(URL.init(string:)).flatMap { $0.isWebAddress ? $0 : nil } }

    func naming(_ episode: Episode?) -> PortableKey {
        var key = self
        key.episode = episode
        return key
    }
}

extension PortableKey.Episode {
    init(_ clues: EpisodeClues) {
        self.init(
            guid: clues.guid, media: clues.media.map(Address.removingCredentials), title: clues.title,
            publishedAt: clues.published, length: clues.length, duration: clues.duration)
    }

    var clues: EpisodeClues {
        EpisodeClues(
            guid: guid, media: media, title: title ?? "", published: publishedAt, length: length, duration: duration)
    }
}

extension FeedTable {
    func portableKey(of record: FeedRecord) throws -> PortableKey {
        var key = PortableKey(feedAddress: record.source?.absoluteString)
        if record.source?.isWebAddress != true { key.feedID = record.feed.id }
        // A members' feed and a public one may share a guid, which then names neither.
        if let guid = record.feed.portableGUID, try onlyKey(withGUID: guid) != nil { key.feedGUID = guid }
        return key
    }

    /// The feed at the key's address, or else the one with its ID, or else the only one with its `podcast:guid`.
    func key(for portable: PortableKey) throws -> RowKey? {
        if let key = try key(atAddressOf: portable) { return key }
        if let id = portable.feedID, let key = try keys(for: [id]).first { return key }
        return try portable.feedGUID.flatMap(onlyKey(withGUID:))
    }

    /// The feed that is at the key's address, once was, or is where that address has moved to.
    func key(atAddressOf portable: PortableKey) throws -> RowKey? {
        guard let address = portable.feedAddress else { return nil }
        return try key(at: address) ?? key(at: MoveLog(db: db).destination(of: address))
    }

    private func onlyKey(withGUID guid: String) throws -> RowKey? {
        let keys: [RowKey] = try db.values("SELECT key FROM feeds WHERE podcast_guid = \(guid) LIMIT 2")
        return keys.count == 1 ? keys[0] : nil
    }
}
