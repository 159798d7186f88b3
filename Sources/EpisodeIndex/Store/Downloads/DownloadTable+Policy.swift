import EpisodeKit
import Foundation

// The policy, which is in the `settings` table, and the facts that it goes by.
extension DownloadTable {
    /// What decides whether an episode is worth its room.
    struct EpisodeFacts {
        let feed: RowKey
        let publishedAt: Date?
        /// As the feed states them.
        let duration: TimeInterval?
        let byteCount: Double?
        let state: PlaybackState
        /// When the played mark was last changed, if that is known.
        let markedAt: Date?
        /// Nil unless it is queued.
        let queuedAt: Date?
    }

    static let policySettingNames = [downloadsQueued, deletesPlayed, maximumBytes]

    private static let downloadsQueued = "downloadsQueued"
    private static let deletesPlayed = "deletesPlayed"
    private static let maximumBytes = "maximumDownloadedBytes"
    private static let hasWebFile: SQL = "(c.media LIKE 'http://%' OR c.media LIKE 'https://%')"

    func policy() throws -> DownloadPolicy {
        DownloadPolicy(
            downloadsQueued: try store.settings.value(named: Self.downloadsQueued) ?? false,
            deletesPlayed: try store.settings.value(named: Self.deletesPlayed) ?? false,
            maximumBytes: try store.settings.value(named: Self.maximumBytes))
    }

    func setPolicy(_ policy: DownloadPolicy) throws {
        if let maximum = policy.maximumBytes, maximum < 0 {
            throw LibraryError(.invalidArgument, "the most bytes to keep cannot be negative")
        }
        try store.settings.set(policy.downloadsQueued, named: Self.downloadsQueued)
        try store.settings.set(policy.deletesPlayed, named: Self.deletesPlayed)
        try store.settings.set(policy.maximumBytes, named: Self.maximumBytes)
    }

    /// Those with a file on the web. One that has left its feed counts if it is on disk, as that may be the only copy.
    func newestEpisodes(inFeed feed: RowKey, count: Int) throws -> [RowKey] {
        try store.db.values(
            """
            SELECT key FROM episodes JOIN contents c ON c.episode = key
            WHERE feed = \(feed) AND \(Self.hasWebFile) AND (NOT is_withdrawn OR key IN (
                SELECT episode FROM downloads WHERE state = \(EpisodeDownload.State.finished)))
            ORDER BY published DESC, tie_rank DESC LIMIT \(count)
            """)
    }

    /// Those with a file on the web. The ones at the front of their queues come first.
    func queuedEpisodes() throws -> [RowKey] {
        try store.db.values(
            """
            SELECT episode FROM changes JOIN contents c USING (episode)
            WHERE \(KeyedFields.queues.hasAny()) AND \(Self.hasWebFile) ORDER BY value
            """)
    }

    func facts(ofEpisode key: RowKey) throws -> EpisodeFacts? {
        let sql: SQL = """
            SELECT e.feed, e.published, e.duration, c.length, p.is_played, p.position, p.is_starred,
            (SELECT changed_at FROM changes WHERE episode = e.key AND field = \(ListenerField.isPlayed)) AS marked_at,
            (SELECT max(ifnull(changed_at, 0)) FROM changes WHERE episode = e.key AND \(KeyedFields.queues.hasAny()))
                AS queued_at
            FROM episodes e LEFT JOIN contents c ON c.episode = e.key \(QueryFilter.playbackJoin) WHERE e.key = \(key)
            """
        return try store.db.first(sql) { row in
            EpisodeFacts(
                feed: try row.required("feed"), publishedAt: row["published"], duration: row["duration"],
                byteCount: row["length"], state: PlaybackState(row), markedAt: row["marked_at"],
                queuedAt: row["queued_at"])
        }
    }
}
