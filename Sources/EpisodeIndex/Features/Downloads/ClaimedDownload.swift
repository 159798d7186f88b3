import EpisodeBase
import EpisodeHTTP
import EpisodeKit
import Foundation

/// A download that is marked as running, and whose part file this task has locked.
struct ClaimedDownload: Sendable {
    let record: DownloadRecord
    let part: PartFile
    let row: EpisodeList.Row
    /// The address that the feed gives now. No redirect's target is ever stored, as it may expire.
    let location: FeedLocation

    /// Nil if the part is in use.
    /// - Throws: ``LibraryError`` if the episode has no address or the part cannot be made.
    init?(_ record: DownloadRecord, episode: RowKey, in db: Connection) throws {
        (row, location) = try db.media(ofEpisode: episode)
        guard let part = try PartFile(locking: record.partURL) else { return nil }
        var record = record
        record.state = .running
        record.retryAfter = nil
        try db.downloads.save(record)
        self.record = record
        self.part = part
    }

    /// Gives the whole part its name, unless the download has been paused or removed meanwhile.
    ///
    /// The name is stored first, so that a kill between the two steps leaves no file that the index does not know.
    func complete(in database: Database) async throws {
        let file = try await DispatchQueue.global().run { [part, row] in
            let sample = try part.bytes(from: 0, count: MediaSniffer.sampleLength)
            let fileExtension = MediaSniffer.fileExtension(for: sample, of: row.episode)
            let name = MediaFileName.name(for: row, fileExtension: fileExtension)
            return try part.seal(as: MediaFileName.unusedURL(for: name, in: part.folder))
        }
        try await database.write { _ = try $0.downloads.updateRunning(record.key) { $0.file = file } }
        try await database.write { db in
            _ = try db.downloads.updateRunning(record.key) { record in
                try part.rename(to: file.url)
                record.state = .finished
                record.forgetFailures()
            }
        }
    }
}

extension Connection {
    /// - Throws: ``LibraryError/Code/invalidArgument`` unless the episode has a file on the web. A feed must not make the
    ///   library copy a local one.
    func media(ofEpisode episode: RowKey) throws -> (row: EpisodeList.Row, location: FeedLocation) {
        let row = try RowLoader(db: self, includesNotes: false).row(key: episode)
        guard let url = row.episode.enclosureURL, url.isWebAddress else {
            throw LibraryError(.invalidArgument, "the episode \(row.id) has no file on the web to download")
        }
        return (row, .ofFile(at: url, inFeedAt: try feeds.record(id: row.feed.id)?.location))
    }
}
