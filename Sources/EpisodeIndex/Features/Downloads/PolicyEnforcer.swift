import EpisodeKit
import Foundation

/// Gathers the facts for a ``DownloadPlan``, and carries it out. It works inside the caller's transaction.
struct PolicyEnforcer {
    /// All that can change a plan, other than a download's end.
    static let topics: [Topic] = [
        .episodes, .downloadPolicy, KeyedFields.queues.topic, .field(.isPlayed), .field(.isStarred),
        .field(.downloadCount),
    ]
    /// Feeds state lengths such as 0 and 1, and lengths that no file has.
    private static let credibleSizes: ClosedRange<Double> = 1000...1e12
    /// At 128 kbit/s.
    private static let usualBytesPerSecond = 16_000.0
    private static let hasWebFile: SQL = "(c.media LIKE 'http://%' OR c.media LIKE 'https://%')"

    let db: Connection
    let folder: URL

    func apply() throws {
        let table = db.downloads
        try table.deleteThoseWithoutEpisode()
        let policy = try table.policy()
        let listed = try table.records(in: EpisodeDownload.State.listed)
        for record in listed where record.actualState == .missing { table.noteChange(of: record) }

        let newest = try newestEpisodesByFeed()
        let queued = policy.downloadsQueued ? try queuedEpisodes() : []
        var seen: Set<RowKey> = []
        let keys = (queued + newest.sorted { $0.key < $1.key }.flatMap(\.value) + listed.compactMap(\.episode?.key))
            .filter { seen.insert($0).inserted }
        let newestSets = newest.mapValues(Set.init)
        let plan = DownloadPlan(policy, candidates: try keys.compactMap { try candidate($0, newest: newestSets) })

        for case let record? in try plan.removals.map(table.record(ofEpisode:)) {
            do {
                try table.remove(record, as: .removedByPolicy)
            } catch let error as LibraryError where error.source == record.file?.url.path {
                // A file that cannot be deleted stays listed, and stops no other work.
            }
        }
        for episode in plan.additions {
            // A manual download that has gone missing is still one.
            let earlier = try table.record(ofEpisode: episode)
            let isManual = earlier?.state == .finished && earlier?.isManual == true
            try table.add(episode: episode, folder: folder, isChosen: false, isManual: isManual)
        }
    }

    /// For the shows that download their newest episodes. One that has left its feed counts if it is on disk, as that
    /// may be the only copy.
    private func newestEpisodesByFeed() throws -> [RowKey: [RowKey]] {
        var newest: [RowKey: [RowKey]] = [:]
        for feed in try db.feeds.keys(using: .downloadCount) {
            newest[feed] = try db.values(
                """
                SELECT key FROM episodes JOIN contents c ON c.episode = key
                WHERE feed = \(feed) AND \(Self.hasWebFile) AND (NOT is_withdrawn OR key IN (
                    SELECT episode FROM downloads WHERE state = \(EpisodeDownload.State.finished)))
                ORDER BY published DESC, tie_rank DESC LIMIT \(try db.feeds.settings(of: feed).downloadCount)
                """)
        }
        return newest
    }

    /// Those at the front of their queues come first.
    private func queuedEpisodes() throws -> [RowKey] {
        try db.values(
            """
            SELECT episode FROM changes JOIN contents c USING (episode)
            WHERE \(KeyedFields.queues.hasAny()) AND \(Self.hasWebFile) ORDER BY value
            """)
    }

    /// Nil for an episode whose download is in a folder that the caller has chosen.
    private func candidate(_ key: RowKey, newest: [RowKey: Set<RowKey>]) throws -> DownloadPlan.Candidate? {
        let record = try db.downloads.record(ofEpisode: key)
        if record?.isInChosenFolder == true, record?.download != nil { return nil }
        let sql: SQL = """
            SELECT e.feed, e.published, e.duration, c.length, p.is_played, p.position, p.is_starred,
            (SELECT changed_at FROM changes WHERE episode = e.key AND field = \(ListenerField.isPlayed)) AS played_at,
            (SELECT max(ifnull(changed_at, 0)) FROM changes WHERE episode = e.key AND \(KeyedFields.queues.hasAny()))
                AS queued_at
            FROM episodes e LEFT JOIN contents c ON c.episode = e.key \(QueryFilter.playbackJoin) WHERE e.key = \(key)
            """
        return try db.first(sql) { row in
            let state = PlaybackState(row)
            let sizes: [Double?] = [row["length"], (row["duration"] as Double?).map { $0 * Self.usualBytesPerSecond }]
            let guess = sizes.compactMap { $0 }.first(where: Self.credibleSizes.contains) ?? 0
            return DownloadPlan.Candidate(
                key: key, date: row["published"],
                bytes: Int64(min(record?.totalBytes.map(Double.init) ?? guess, Self.credibleSizes.upperBound)),
                playedAt: state.isPlayed ? row["played_at"] ?? .distantPast : nil, queuedAt: row["queued_at"],
                isStarred: state.isStarred, isInProgress: state.position > 0 && !state.isPlayed,
                isAmongNewest: newest[try row.required("feed")]?.contains(key), state: record?.actualState,
                isManual: record?.isManual ?? false, decidedAt: record?.decidedAt ?? .distantPast)
        }
    }
}
