import EpisodeHTTP
import EpisodeKit
import Foundation

/// What lets a refresh skip a feed that has not changed.
struct Validators: Sendable, Equatable {
    var etag: String?
    var lastModified: String?
    var bodyHash: Int?
}

/// A row of `feeds`.
struct FeedRecord: Sendable {
    static let select = """
        SELECT key, source, user, password, etag, last_modified, body_hash, pending_move, refreshed_at,
            retry_after, is_gone, last_error, json FROM feeds
        """

    let key: Int
    let source: URL?
    let credentials: Credentials?
    let validators: Validators
    /// A new address that the feed has announced, and that has not yet given a feed.
    let pendingMove: URL?
    let refreshedAt: Date?
    let retryAfter: Date?
    let isGone: Bool
    let lastError: LibraryError?
    /// Without its episodes.
    let feed: PodcastFeed

    /// Nil for a feed that was given parsed.
    var location: FeedLocation? { source.map { FeedLocation(url: $0, credentials: credentials) } }

    init(_ row: SQLRow) throws {
        (key, source) = (row.integer(0), row.url(1))
        credentials = row.text(2).map { Credentials(user: $0, password: row.text(3) ?? "") }
        validators = Validators(etag: row.text(4), lastModified: row.text(5), bodyHash: row.optionalInteger(6))
        (pendingMove, refreshedAt, retryAfter) = (row.url(7), row.date(8), row.date(9))
        lastError = row.isNull(11) ? nil : try (row.decoded(11) as StoredError).error
        (isGone, feed) = (row.flag(10), try row.decoded(12))
    }
}

extension Connection {
    func feeds() throws -> [FeedRecord] {
        try all(FeedRecord.select + " ORDER BY position, key", read: FeedRecord.init)
    }

    func feed(key: Int) throws -> FeedRecord? {
        try first(FeedRecord.select + " WHERE key = ?", [key], read: FeedRecord.init)
    }

    func feed(id: FeedID) throws -> FeedRecord? {
        try first(FeedRecord.select + " WHERE id = ?", [id.rawValue], read: FeedRecord.init)
    }

    func existingFeed(id: FeedID) throws -> FeedRecord {
        guard let record = try feed(id: id) else { throw LibraryError.noFeed(id) }
        return record
    }

    /// The feed that is, or once was, at an address.
    func feed(at source: URL) throws -> FeedRecord? {
        let key = try integer(
            "SELECT key FROM feeds WHERE source = ?1 UNION ALL SELECT feed FROM former_sources WHERE source = ?1",
            [source.absoluteString])
        return try key.flatMap(feed(key:))
    }

    func nextFeedPosition() throws -> Int { (try integer("SELECT max(position) FROM feeds") ?? 0) + 1 }

    func subscription(for record: FeedRecord) throws -> FeedSubscription {
        let episodes = try integer("SELECT count(*) FROM episodes WHERE feed = ?", [record.key]) ?? 0
        let played = try integer("SELECT count(*) FROM states WHERE feed = ? AND is_played = 1", [record.key]) ?? 0
        return FeedSubscription(
            feed: record.feed, source: record.source, episodeCount: episodes, unplayedCount: episodes - played,
            refreshedAt: record.refreshedAt, lastError: record.lastError, retryAfter: record.retryAfter,
            isGone: record.isGone)
    }

    /// Deletes the episodes that a condition on `episodes` picks, with all that hangs on them. Returns their number.
    @discardableResult
    func deleteEpisodes(where condition: String, _ arguments: Arguments) throws -> Int {
        let timeKeys = try all("SELECT time_key FROM episodes WHERE \(condition) ORDER BY time_key", arguments) {
            $0.integer(0)
        }
        for timeKey in timeKeys { try removeFromSearch(timeKey: timeKey) }
        try run("DELETE FROM episodes WHERE \(condition)", arguments)
        return timeKeys.count
    }
}
