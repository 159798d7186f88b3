import EpisodeKit

extension PodcastLibrary {
    /// An episode's chapters from the best source that has any: its audio if that is on disk, its chapters file, its
    /// Podlove tags, or its notes.
    ///
    /// The chapters file is fetched at most once a day, and is kept in the library. If it cannot be fetched, the kept copy
    /// or the next source is used, so this works offline too.
    /// - Parameters:
    ///   - id: The episode.
    ///   - readingRemoteMedia: Whether audio that is not on disk is asked for its chapters, before the notes are used.
    ///     Its host may count that as a download.
    /// - Throws: ``LibraryError/Code/notFound`` if the library has no such episode, and another ``LibraryError`` if
    ///   remote audio was the only source left and cannot be read.
    public func chapters(of id: EpisodeID, readingRemoteMedia: Bool = false) async throws -> [Chapter] {
        try await chapters(of: id, readingRemoteMedia: readingRemoteMedia) { _ in }
    }

    /// As ``chapters(of:readingRemoteMedia:)``, and says why a chapters file could not be fetched or read.
    package func chapters(
        of id: EpisodeID, readingRemoteMedia: Bool, report: @escaping @Sendable (LibraryError) -> Void
    ) async throws -> [Chapter] {
        try await ChapterLoader(database: database, downloader: downloader, report: report).chapters(
            of: id, readingRemoteMedia: readingRemoteMedia)
    }
}
