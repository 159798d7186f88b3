import EpisodeKit
import Foundation

extension PodcastLibrary {
    private static let largestChaptersFile = 4 << 20
    /// Publishers go on editing the file for some days after an episode is out.
    private static let chaptersFileLifetime: TimeInterval = 86_400

    /// An episode's chapters from the best source that has any: its chapters file, its Podlove tags, or its notes.
    ///
    /// The file is fetched at most once a day, and is kept in the library. If it cannot be fetched, the kept copy or
    /// the next source is used, so this works offline too.
    /// - Throws: ``LibraryError/Code/notFound`` if the library has no such episode.
    public func chapters(of id: EpisodeID) async throws -> [Chapter] {
        guard let row = try await row(for: id) else { throw LibraryError.noEpisode(id) }
        if let url = row.episode.podcasting.chaptersFile?.url, url.isWebAddress {
            let fromFile = try await chapters(inFileAt: url, of: row)
            if !fromFile.isEmpty { return fromFile }
        }
        return row.episode.chapters.isEmpty ? row.episode.notes?.chapters ?? [] : row.episode.chapters
    }

    private func chapters(inFileAt url: URL, of row: EpisodeList.Row) async throws -> [Chapter] {
        let (kept, feedLocation) = try await database.read { db in
            (try db.chapterFiles.file(of: row.id, from: url), try db.feeds.record(id: row.feed.id)?.location)
        }
        if let kept, abs(kept.fetchedAt.timeIntervalSinceNow) < Self.chaptersFileLifetime { return kept.chapters }
        do {
            let location = FeedLocation.ofFile(at: url, inFeedAt: feedLocation)
            let reply = try await downloader.document(at: location, maximumBytes: Self.largestChaptersFile)
            let parsed = try configuration.parser.parseChapters(reply.body, baseURL: reply.url)
            guard parsed.isComplete else { return kept?.chapters ?? parsed.chapters }
            // A library that is open only for reading goes without a copy.
            try? await database.write { try $0.chapterFiles.store(parsed.chapters, of: row.id, from: url) }
            return parsed.chapters
        } catch {
            try Task.checkCancellation()
            return kept?.chapters ?? []
        }
    }
}
