import CEpisodeSQLite
import EpisodeKit

/// Turns keys into rows, reading each feed once.
final class RowLoader {
    private let db: Connection
    private let includesNotes: Bool
    private var feeds: [Int: SharedFeed] = [:]

    init(db: Connection, includesNotes: Bool) {
        self.db = db
        self.includesNotes = includesNotes
    }

    func feed(key: Int) throws -> SharedFeed {
        guard let feed = try feeds[key] ?? db.feed(key: key).map({ SharedFeed($0.feed) }) else { throw damaged }
        feeds[key] = feed
        return feed
    }

    func row(key: Int) throws -> EpisodeList.Row {
        let sql = """
            SELECT json, id, e.feed, is_withdrawn, is_played, position, is_starred
            FROM episodes e JOIN contents c ON c.episode = e.key LEFT JOIN states s ON s.episode = e.key WHERE e.key = ?
            """
        let row = try db.first(sql, [key]) { columns in
            var episode: PodcastEpisode = try columns.decoded(0)
            episode.id = EpisodeID(columns.text(1) ?? "")
            if includesNotes { try db.loadNotes(into: &episode, key: key) }
            var row = EpisodeList.Row(episode: episode, feed: try feed(key: columns.integer(2)))
            row.isWithdrawn = columns.flag(3)
            row.state = PlaybackState(
                isPlayed: columns.flag(4), position: columns.number(5) ?? 0, isStarred: columns.flag(6))
            return row
        }
        guard let row else { throw damaged }
        return row
    }

    private var damaged: LibraryError { Connection.error(SQLITE_CORRUPT, handle: nil, path: db.path) }
}
