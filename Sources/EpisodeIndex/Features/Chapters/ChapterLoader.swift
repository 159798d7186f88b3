import EpisodeBase
import EpisodeKit
import Foundation

/// Finds an episode's chapters, and keeps a copy of its chapters file.
struct ChapterLoader {
    private static let largestChaptersFile = 4 << 20
    /// Publishers go on editing the file for some days after an episode is out.
    private static let chaptersFileLifetime: TimeInterval = 86_400

    let database: Database
    let downloader: FeedDownloader
    /// Hears why a chapters file was passed over.
    let report: @Sendable (LibraryError) -> Void

    func chapters(of id: EpisodeID, readingRemoteMedia: Bool) async throws -> [Chapter] {
        guard let row = try await database.read({ try $0.observedRow(for: id).value }) else {
            throw LibraryError.noEpisode(id)
        }
        let inspector = MediaInspector(configuration: downloader.configuration)
        // Inserted adverts move the times, so those of the audio on disk are the ones to go by.
        if let file = row.downloadedFileURL, let info = try? await inspector.info(ofFileAt: file),
            !info.chapters.isEmpty
        {
            return info.chapters
        }
        if let url = row.episode.podcasting.chaptersFile?.url, url.isWebAddress {
            let fromFile = try await chapters(inFileAt: url, of: row)
            if !fromFile.isEmpty { return fromFile }
        }
        guard row.episode.chapters.isEmpty else { return row.episode.chapters }
        let fromNotes = row.episode.notes?.chapters ?? []
        guard readingRemoteMedia, row.downloadedFileURL == nil, !row.episode.mediaFiles.isEmpty else {
            return fromNotes
        }
        do {
            let fromMedia = try await inspector.info(of: id, in: database).chapters
            return fromMedia.isEmpty ? fromNotes : fromMedia
        } catch is LibraryError where !fromNotes.isEmpty {
            return fromNotes
        }
    }

    private func chapters(inFileAt url: URL, of row: EpisodeList.Row) async throws -> [Chapter] {
        let (kept, location) = try await database.read { store in
            (
                try store.chapterFiles.file(of: row.id, from: url),
                try store.feeds.location(ofFileAt: url, inFeed: row.feed.id)
            )
        }
        let now = downloader.configuration.clock()
        if let kept, abs(now.timeIntervalSince(kept.fetchedAt)) < Self.chaptersFileLifetime { return kept.chapters }
        let chapters: [Chapter]
        do {
            let reply = try await downloader.document(at: location, maximumBytes: Self.largestChaptersFile)
            let parsed = try downloader.configuration.parser.parseChapters(reply.body, baseURL: reply.url)
            guard parsed.isComplete else { return kept?.chapters ?? parsed.chapters }
            chapters = parsed.chapters
        } catch {
            try Task.checkCancellation()
            report(LibraryError(wrapping: error, from: url))
            return kept?.chapters ?? []
        }
        try await database.writeIfAllowed { try $0.chapterFiles.save(chapters, of: row.id, from: url) }
        return chapters
    }
}
