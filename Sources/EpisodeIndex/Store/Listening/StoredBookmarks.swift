import EpisodeKit
import Foundation

/// The bookmarks in the log.
struct StoredBookmarks {
    /// The value in the log.
    private struct Stored: Codable {
        var time: TimeInterval
        var note: String?
    }

    let store: Store

    /// The newest episode's first, and each episode's by time.
    /// - Parameter episode: Nil for all.
    func all(in episode: EpisodeID?) throws -> [Bookmark] {
        let scope: SQL = episode.map { "e.id = \($0)" } ?? "1"
        let found = try store.db.all(
            """
            SELECT e.id AS id, field, value FROM changes JOIN episodes e ON e.key = episode
            WHERE \(KeyedFields.bookmarks.hasAny()) AND \(scope)
            ORDER BY e.published DESC, e.key, CASE WHEN json_valid(value) THEN json_extract(value, '$.time') END, sequence
            """
        ) { row -> Bookmark? in
            guard let id = KeyedFields.bookmarks.key(of: try row.required("field")).flatMap(UUID.init(uuidString:)),
                let stored = Stored(storedJSON: row["value"])
            else { return nil }
            return Bookmark(id: id, episodeID: try row.required("id"), time: stored.time, note: stored.note)
        }
        return found.compactMap { $0 }
    }

    func save(_ bookmark: Bookmark) throws {
        guard bookmark.time.isFinite, bookmark.time >= 0 else {
            throw LibraryError(.invalidArgument, "a bookmark's time must be a number of seconds from zero")
        }
        try set(bookmark, to: Stored(time: bookmark.time, note: bookmark.note).storedJSON())
    }

    func remove(_ bookmark: Bookmark) throws { try set(bookmark, to: nil) }

    private func set(_ bookmark: Bookmark, to json: String?) throws {
        let episode = try store.episodes.existingSubject(id: bookmark.episodeID)
        try store.log.set(KeyedFields.bookmarks[bookmark.id.uuidString], to: json, for: episode)
    }
}
