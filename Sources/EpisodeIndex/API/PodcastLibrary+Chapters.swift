import EpisodeKit
import Foundation

extension PodcastLibrary {
    /// An episode's chapters from the best source that has any: its chapters file, its Podlove tags, or its notes.
    ///
    /// The file is fetched at most once a day, and is kept in the library. If it cannot be fetched, the kept copy or
    /// the next source is used, so this works offline too.
    /// - Throws: ``LibraryError/Code/notFound`` if the library has no such episode.
    public func chapters(of id: EpisodeID) async throws -> [Chapter] {
        try await ChapterLoader(database: database, downloader: downloader).chapters(of: id)
    }
}
