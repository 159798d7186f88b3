import EpisodeKit

/// Turns keys into rows, reading each feed once.
final class RowLoader {
    private let db: Connection
    private let includesNotes: Bool
    private var feeds: [RowKey: SharedFeed] = [:]

    init(db: Connection, includesNotes: Bool) {
        self.db = db
        self.includesNotes = includesNotes
    }

    /// The feeds that have been loaded, which are all those that have a row in the result.
    var loadedFeedKeys: [RowKey] { Array(feeds.keys) }

    func feed(key: RowKey) throws -> SharedFeed {
        if let feed = feeds[key] { return feed }
        guard let record = try db.feeds.record(key: key) else { throw DamagedRow() }
        let feed = SharedFeed(record.feed)
        feeds[key] = feed
        return feed
    }

    /// Leaves out any row that is too damaged to show, so that it cannot fail a whole list.
    func readableRows(keys: [RowKey]) throws -> [EpisodeList.Row] {
        try keys.compactMap { key in
            do {
                return try row(key: key)
            } catch is DamagedRow {
                return nil
            }
        }
    }

    func row(key: RowKey) throws -> EpisodeList.Row {
        let sql: SQL = """
            SELECT e.*, c.*, p.is_played, p.position, p.is_starred FROM episodes e
            LEFT JOIN contents c ON c.episode = e.key LEFT JOIN playback p ON p.episode = e.key WHERE e.key = \(key)
            """
        let found = try db.first(sql) { columns in
            var row = EpisodeList.Row(
                episode: try PodcastEpisode(columns), feed: try feed(key: columns.required("feed")))
            row.isWithdrawn = columns["is_withdrawn"] ?? false
            row.state = PlaybackState(columns)
            row.place = EpisodePlace(columns)
            return row
        }
        guard var row = found else { throw DamagedRow() }
        if includesNotes {
            try db.forEachRow("SELECT * FROM notes WHERE episode = \(key)") { row.episode.loadNotes(from: $0) }
        }
        return row
    }
}
