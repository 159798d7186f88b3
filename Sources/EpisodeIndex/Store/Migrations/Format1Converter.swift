import EpisodeKit
import Foundation

/// Copies the rows of format 1 into the tables of format 2. Every row keeps its key.
///
/// Format 1 held feeds and episodes as their public JSON, and dates as Unix time. A row whose JSON cannot be read
/// keeps what its columns say, and its feed is read again at the next refresh.
struct Format1Converter {
    private static let episodesBetweenReports = 1000
    /// The ``FeedParser/version`` of release 1.0.
    private static let parserVersion = 1

    let db: Connection

    func convert(progress: MigrationProgress.Handler) throws {
        try db.forEachRow("SELECT * FROM feeds", visit: convertFeed)

        let total: Int = try db.value("SELECT count(*) FROM episodes") ?? 0
        var done = 0
        let episodes: SQL = """
            SELECT e.*, c.guid, c.media, c.length, c.title, c.json, n.description, n.content_encoded, n.itunes_summary
            FROM episodes e LEFT JOIN contents c ON c.episode = e.key LEFT JOIN notes n ON n.episode = e.key
            ORDER BY e.key
            """
        try db.forEachRow(episodes) { row in
            if done.isMultiple(of: Self.episodesBetweenReports) {
                // The other half of the work is to index them for search.
                progress(MigrationProgress(completedCount: done / 2, totalCount: total))
            }
            try convertEpisode(row)
            done += 1
        }
        try convertListenerState()
    }

    private func convertFeed(_ row: SQLRow) throws {
        let decoded = PodcastFeed(storedJSON: row["json"])
        var columns: SQLColumns = [
            "refreshed_at": unixDate(row["refreshed_at"]),
            "validated_url": row["source"] as String?,
            "retry_after": unixDate(row["retry_after"]),
            "parser_version": decoded == nil ? nil : Self.parserVersion,
        ]
        for name in [
            "key", "id", "position", "source", "user", "password", "etag", "last_modified", "body_hash", "pending_move",
            "is_gone", "last_error",
        ] {
            columns = columns + [name: try row.required(name) as SQLValue]
        }
        try db.insert(into: "new_feeds", columns + (decoded ?? PodcastFeed(title: "")).storedColumns())
    }

    private func convertEpisode(_ row: SQLRow) throws {
        let key: RowKey = try row.required("key")
        let feed: RowKey = try row.required("feed")
        let decoded = PodcastEpisode(storedJSON: row["json"])
        var episode = decoded ?? episodeFromColumns(of: row)
        episode.loadNotes(from: row)
        let stored = try StoredEpisode(episode)
        // A bare row that a salvage has made has the hash zero.
        let isWhole = decoded != nil && row["content_hash"] != 0

        let placement: SQLColumns = [
            "key": key,
            "id": try row.required("id") as String,
            "feed": feed,
            "rank_in_feed": row["place"] ?? 0,
            "is_withdrawn": row["is_withdrawn"] ?? false,
            "content_hash": isWhole ? stored.contentHash : nil,
        ]
        try db.insert(into: "new_episodes", placement + stored.queriedColumns)
        try db.insert(into: "new_contents", ["episode": key] + stored.contents)
        if !isWhole { try db.run("UPDATE new_feeds SET parser_version = NULL WHERE key = \(feed)") }
    }

    private func episodeFromColumns(of row: SQLRow) -> PodcastEpisode {
        var episode = PodcastEpisode(
            title: row["title"] ?? "", guid: row["guid"],
            publishedAt: unixDate(row["published"]) ?? row["time_key"].flatMap(TimeKeys.date),
            duration: row["duration"], enclosureURL: row["media"])
        episode.enclosureLength = row["length"]
        episode.season = row["season"]
        episode.episodeNumber = row["number"]
        episode.episodeType = row["type"]
        return episode
    }

    /// Format 1 does not say when anything was set, so these changes have no time, and any later one beats them.
    private func convertListenerState() throws {
        try db.execute(
            script: """
                INSERT INTO playback (episode, feed, is_played, position, is_starred)
                SELECT episode, feed, is_played, position, is_starred FROM states;

                INSERT INTO changes (feed, episode, field, value, device)
                SELECT *, (SELECT value FROM settings WHERE name = 'device') FROM (
                    SELECT key, NULL, 'isSubscribed', 1 FROM feeds
                    UNION ALL SELECT key, NULL, 'feedPosition', position FROM feeds
                    UNION ALL SELECT NULL, episode, 'isPlayed', 1 FROM states WHERE is_played
                    UNION ALL SELECT NULL, episode, 'position', position FROM states WHERE position > 0
                    UNION ALL SELECT NULL, episode, 'isStarred', 1 FROM states WHERE is_starred
                );
                """)
        let log = try Store(db).log
        let moves = try db.all(
            """
            SELECT former.source AS old, feeds.source AS new FROM former_sources former JOIN feeds ON key = feed
            WHERE feeds.source LIKE 'http%' AND former.source NOT IN (SELECT source FROM feeds WHERE source NOT NULL)
            """
        ) { (old: $0["old"] as String?, new: $0["new"] as String?) }
        for move in moves {
            try log.restore(.movedTo, to: move.new.sqlValue, for: .absent(PortableKey(feedAddress: move.old)))
        }
    }

    private func unixDate(_ seconds: Double?) -> Date? { seconds.map(Date.init(timeIntervalSince1970:)) }
}
