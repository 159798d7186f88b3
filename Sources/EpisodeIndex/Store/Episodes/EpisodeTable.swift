import EpisodeKit
import Foundation

/// The `episodes`, `contents` and `notes` tables, which have one row each for an episode.
struct EpisodeTable {
    let db: Connection

    // MARK: Reading

    /// In document order, with the withdrawn episodes last.
    func summaries(ofFeed feed: RowKey) throws -> [EpisodeSummary] {
        try summaries(where: "feed = \(feed) ORDER BY rank_in_feed DESC")
    }

    /// Of the episodes that are still in the feed.
    func currentClues(ofFeed feed: RowKey) throws -> [EpisodeClues] {
        try summaries(ofFeed: feed).filter { !$0.isWithdrawn }.map(\.clues)
    }

    func summary(key: RowKey) throws -> EpisodeSummary? { try summaries(where: "key = \(key)").first }

    func existingSummary(id: EpisodeID) throws -> EpisodeSummary {
        guard let summary = try summaries(where: "id = \(id)").first else { throw LibraryError.noEpisode(id) }
        return summary
    }

    func subjects(where condition: SQL) throws -> [ChangeSubject] {
        try db.all("SELECT key, feed FROM episodes WHERE \(condition)") {
            .episode(try $0.required("key"), feed: try $0.required("feed"))
        }
    }

    func subject(id: EpisodeID) throws -> ChangeSubject? { try subjects(where: "id = \(id)").first }

    func existingSubject(id: EpisodeID) throws -> ChangeSubject {
        guard let subject = try subject(id: id) else { throw LibraryError.noEpisode(id) }
        return subject
    }

    func key(for id: EpisodeID) throws -> RowKey? { try db.value("SELECT key FROM episodes WHERE id = \(id)") }

    func keys(ofFeed feed: RowKey) throws -> [RowKey] { try db.values("SELECT key FROM episodes WHERE feed = \(feed)") }

    /// The episodes that are still in the feed, in document order.
    func currentKeys(ofFeed feed: RowKey) throws -> [RowKey] {
        try db.values("SELECT key FROM episodes WHERE feed = \(feed) AND NOT is_withdrawn ORDER BY rank_in_feed DESC")
    }

    func count(inFeed feed: RowKey) throws -> Int {
        try db.value("SELECT count(*) FROM episodes WHERE feed = \(feed)") ?? 0
    }

    func inboxCount(inFeed feed: RowKey) throws -> Int {
        try db.value("SELECT count(*) FROM episodes WHERE feed = \(feed) AND is_in_inbox") ?? 0
    }

    func contentHashes(ofFeed feed: RowKey) throws -> Set<Int64> {
        Set(try db.values("SELECT content_hash FROM episodes WHERE feed = \(feed)"))
    }

    func ids(startingWith prefix: String, limit: Int) throws -> [EpisodeID] {
        let end = prefix + "\u{10FFFF}"
        return try db.values("SELECT id FROM episodes WHERE id >= \(prefix) AND id < \(end) ORDER BY id LIMIT \(limit)")
    }

    private func summaries(where condition: SQL) throws -> [EpisodeSummary] {
        try db.all(
            """
            SELECT episodes.*, guid, media, title, length
            FROM episodes LEFT JOIN contents ON episode = key WHERE \(condition)
            """, read: EpisodeSummary.init)
    }

    // MARK: Writing

    /// Adds an episode under its own ID. If that is taken, as when a guid is used again, it gets a variant of it.
    func insert(_ incoming: IncomingEpisode, feed: RowKey, rankInFeed: Int, arrivedAt: Date, isNew: Bool) throws -> (
        key: RowKey, id: EpisodeID
    ) {
        var id = incoming.id
        var attempt = 0
        while try key(for: id) != nil {
            attempt += 1
            id = incoming.id.variant(attempt)
        }
        let stored = incoming.stored
        let identity: SQLColumns = ["id": id, "feed": feed, "arrived_at": arrivedAt, "is_in_inbox": isNew]
        let key = try db.insert(into: "episodes", identity + columns(of: stored, rankInFeed: rankInFeed))
        // Not `REPLACE`, which may delete a row, and for which SQLite therefore keeps a journal of each statement.
        try db.insert(into: "contents", ["episode": key] + stored.contents)
        try db.insert(into: "notes", ["episode": key] + stored.notes)
        db.revisions.noteChange(of: .episodes, inFeed: feed)
        return (key, id)
    }

    /// Replaces what the feed says of an episode. Its ID and what the listener has set stay.
    func update(_ old: EpisodeSummary, to stored: StoredEpisode, rankInFeed: Int) throws {
        let columns = columns(of: stored, rankInFeed: rankInFeed)
        try db.update("episodes", set: columns, where: "key = \(old.key)")
        try storeContent(of: stored, key: old.key, feed: old.feed)
    }

    /// Replaces an episode's damaged rows with what could be read of them. It stays where it is.
    func rewrite(_ episode: EpisodeSummary, as stored: StoredEpisode) throws {
        try db.update(
            "episodes", set: ["content_hash": stored.contentHash] + stored.queriedColumns, where: "key = \(episode.key)"
        )
        try storeContent(of: stored, key: episode.key, feed: episode.feed)
    }

    /// Makes an episode a withdrawn one of another feed, in which it is not yet indexed for search.
    func withdraw(_ episode: EpisodeSummary, intoFeed feed: RowKey) throws {
        try db.search.remove([episode.key])
        try db.update(
            "episodes", set: ["feed": feed, "is_withdrawn": true, "rank_in_feed": 0], where: "key = \(episode.key)")
        try db.playback.setFeed(feed, ofEpisode: episode.key)
        db.revisions.noteChange(of: .episodes, inFeed: episode.feed)
        db.revisions.noteChange(of: .episodes, inFeed: feed)
    }

    func setID(_ id: EpisodeID, of episode: EpisodeSummary) throws {
        try db.update("episodes", set: ["id": id], where: "key = \(episode.key)")
        db.revisions.noteChange(of: .episodes, inFeed: episode.feed)
    }

    func move(_ episode: EpisodeSummary, toRank rank: Int, isWithdrawn: Bool) throws {
        guard episode.rankInFeed != rank || episode.isWithdrawn != isWithdrawn else { return }
        try db.update(
            "episodes", set: ["rank_in_feed": rank, "is_withdrawn": isWithdrawn], where: "key = \(episode.key)")
        db.revisions.noteChange(of: .episodes, inFeed: episode.feed)
    }

    func delete(_ episode: EpisodeSummary) throws { try delete(where: "key = \(episode.key)") }

    func deleteAll(ofFeed feed: RowKey) throws { try delete(where: "feed = \(feed)") }

    /// Spares those that are queued, bookmarked or downloaded, and returns how many it has deleted.
    /// - Parameter feed: Nil for all feeds.
    func deleteWithdrawn(ofFeed feed: RowKey?, keepingStarred: Bool, keepingInProgress: Bool) throws -> Int {
        var conditions: [SQL] = ["is_withdrawn"]
        if let feed { conditions.append("feed = \(feed)") }
        if keepingStarred { conditions.append("key NOT IN (SELECT episode FROM playback WHERE is_starred)") }
        if keepingInProgress {
            conditions.append("key NOT IN (SELECT episode FROM playback WHERE position > 0 AND NOT is_played)")
        }
        for kind in [KeyedFields.queues, .bookmarks] {
            conditions.append("NOT EXISTS (SELECT 1 FROM changes WHERE episode = key AND \(kind.hasAny()))")
        }
        conditions.append("NOT \(try db.downloads.hasFile(episode: "key"))")
        return try delete(where: conditions.joined(separator: " AND "))
    }

    private func columns(of stored: StoredEpisode, rankInFeed: Int) -> SQLColumns {
        stored.queriedColumns + [
            "rank_in_feed": rankInFeed, "is_withdrawn": false, "content_hash": stored.contentHash,
        ]
    }

    private func storeContent(of stored: StoredEpisode, key: RowKey, feed: RowKey) throws {
        try db.replace(into: "contents", ["episode": key] + stored.contents)
        try db.replace(into: "notes", ["episode": key] + stored.notes)
        db.revisions.noteChange(of: .episodes, inFeed: feed)
    }

    /// Foreign keys take the episodes' other rows with them, but cannot reach the search tables.
    @discardableResult
    private func delete(where condition: SQL) throws -> Int {
        var keys: [RowKey] = []
        try db.forEachRow("SELECT feed, key FROM episodes WHERE \(condition)") { row in
            keys.append(try row.required("key"))
            db.revisions.noteChange(of: .episodes, inFeed: try row.required("feed"))
        }
        try db.search.remove(keys)
        try db.transcripts.remove(ofEpisodes: "SELECT key FROM episodes WHERE \(condition)")
        try db.run("DELETE FROM episodes WHERE \(condition)")
        return keys.count
    }
}

extension Connection {
    var episodes: EpisodeTable { EpisodeTable(db: self) }
}
