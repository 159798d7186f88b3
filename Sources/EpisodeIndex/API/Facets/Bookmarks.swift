import EpisodeKit
import Foundation

/// A moment in an episode that the listener wants to find again.
public struct Bookmark: Sendable, Hashable, Identifiable {
    /// Unique among all bookmarks.
    public let id: UUID
    /// The episode that the bookmark is in.
    public let episodeID: EpisodeID
    /// In seconds from the episode's start.
    public var time: TimeInterval
    /// What the listener has written, if anything.
    public var note: String?

    /// A bookmark that is not stored until it is given to ``Bookmarks/save(_:)``.
    public init(id: UUID = UUID(), episodeID: EpisodeID, time: TimeInterval, note: String? = nil) {
        self.id = id
        self.episodeID = episodeID
        self.time = time
        self.note = note
    }
}

/// A library's bookmarks. ``EpisodeQuery/isBookmarked`` lists their episodes, which a purge never deletes.
public struct Bookmarks: Sendable {
    /// The value in the log.
    private struct Stored: Codable {
        var time: TimeInterval
        var note: String?
    }

    let database: Database

    /// Stores a new bookmark, or the changes to one.
    /// - Throws: ``LibraryError/Code/notFound`` if the library lacks its episode, and
    ///   ``LibraryError/Code/invalidArgument`` if its time is negative or not finite.
    public func save(_ bookmark: Bookmark) async throws {
        guard bookmark.time.isFinite, bookmark.time >= 0 else {
            throw LibraryError(.invalidArgument, "a bookmark's time must be a number of seconds from zero")
        }
        try await set(bookmark, to: Stored(time: bookmark.time, note: bookmark.note).storedJSON())
    }

    /// Removing a bookmark twice is harmless.
    /// - Throws: ``LibraryError/Code/notFound`` if the library lacks its episode.
    public func remove(_ bookmark: Bookmark) async throws { try await set(bookmark, to: nil) }

    /// The bookmarks of one episode, or of all: the newest episode's first, and each episode's by time.
    public func all(in episode: EpisodeID? = nil) async throws -> [Bookmark] {
        try await database.read { try Self.read(in: episode, from: $0) }
    }

    /// ``all(in:)`` now, and whenever they have changed.
    public func observe(in episode: EpisodeID? = nil) -> LibraryObservation<[Bookmark]> {
        database.observe([KeyedFields.bookmarks.topic, .episodes]) { try Self.read(in: episode, from: $0) }
    }

    private func set(_ bookmark: Bookmark, to json: String?) async throws {
        try await database.change([bookmark.episodeID]) {
            try $0.log.set(KeyedFields.bookmarks[bookmark.id.uuidString], to: json, for: $1)
        }
    }

    private static func read(in episode: EpisodeID?, from db: Connection) throws -> [Bookmark] {
        let scope: SQL = episode.map { "e.id = \($0)" } ?? "1"
        let found = try db.all(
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
}

extension PodcastLibrary {
    /// The moments that the listener has marked.
    public var bookmarks: Bookmarks { Bookmarks(database: database) }
}
