import EpisodeKit
import Foundation

/// A library's bookmarks. ``EpisodeQuery/isBookmarked`` lists their episodes, which a purge never deletes.
public struct Bookmarks: Sendable {

    let database: Database

    /// Stores a new bookmark, or the changes to one.
    /// - Throws: ``LibraryError/Code/notFound`` if the library lacks its episode, and
    ///   ``LibraryError/Code/invalidArgument`` if its time is negative or not finite.
    public func save(_ bookmark: Bookmark) async throws {
        try await database.write { try $0.bookmarks.save(bookmark) }
    }

    /// Removing a bookmark twice is harmless.
    /// - Throws: ``LibraryError/Code/notFound`` if the library lacks its episode.
    public func remove(_ bookmark: Bookmark) async throws {
        try await database.write { try $0.bookmarks.remove(bookmark) }
    }

    /// The bookmarks of one episode, or of all: the newest episode's first, and each episode's by time.
    public func all(in episode: EpisodeID? = nil) async throws -> [Bookmark] {
        try await database.read { try $0.bookmarks.all(in: episode) }
    }

    /// ``all(in:)`` now, and whenever they have changed.
    public func observe(in episode: EpisodeID? = nil) -> LibraryObservation<[Bookmark]> {
        database.observe([KeyedFields.bookmarks.topic, .episodes]) { try $0.bookmarks.all(in: episode) }
    }

}

extension PodcastLibrary {
    /// The moments that the listener has marked.
    public var bookmarks: Bookmarks { Bookmarks(database: database) }
}
