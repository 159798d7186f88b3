import EpisodeKit
import Foundation

extension PodcastLibrary {
    /// The episodes that a query asks for, as they were at one moment. They come without their notes unless it asks
    /// for those too.
    /// - Throws: `CancellationError` as soon as the task is cancelled, like every call that only reads.
    public func episodes(matching query: EpisodeQuery = EpisodeQuery()) async throws -> EpisodeList {
        try await page(of: query).list
    }

    /// A page of ``EpisodeQuery/limit`` rows: the first, or the one after a page of the same query.
    public func page(of query: EpisodeQuery, after cursor: EpisodePage.Cursor? = nil) async throws -> EpisodePage {
        try await database.read { try QueryRunner(query, db: $0).page(after: cursor) }
    }

    /// Writes a query's list to a file, as it was at one moment. However long the list is, this takes little memory.
    ///
    /// The file is replaced whole or not at all. Episodes are written with their notes.
    /// - Throws: ``LibraryError/Code/storageFailed`` if the file cannot be written, and
    ///   ``LibraryError/Code/invalidArgument`` if it is the library's own.
    public func export(
        _ query: EpisodeQuery = EpisodeQuery(), as format: ExportFormat, options: ExportOptions = ExportOptions(),
        to fileURL: URL
    ) async throws {
        var query = query
        query.includesNotes = format.writesNotes
        try await write(to: fileURL) { [query] db, file in
            try QueryRunner(query, db: db).stream(
                to: ListExporter(format: format, options: options, output: file.write))
        }
    }

    /// Hands a query's list to a consumer, which is made and called on another thread.
    package func stream(_ query: EpisodeQuery, to consumer: @escaping @Sendable () throws -> any ListConsumer)
        async throws
    {
        try await database.read { db in
            let consumer = try consumer()
            try QueryRunner(query, includesDetails: consumer.needsDetails, db: db).stream(to: consumer)
        }
    }

    /// The feeds that a query's list has.
    package func feeds(matching query: EpisodeQuery) async throws -> [PodcastFeed] {
        try await database.read { try QueryRunner(query, db: $0).feeds() }
    }

    /// The query's list now, and again whenever it has changed. Another process's changes show within half a second.
    public func observeEpisodes(matching query: EpisodeQuery = EpisodeQuery()) -> EpisodeObservation {
        EpisodeObservation(database: database, query: query)
    }

    /// One episode with its notes, its feed and its state; nil if the library does not have it.
    public func row(for id: EpisodeID) async throws -> EpisodeList.Row? {
        try await database.read { try Self.observedRow(for: id, in: $0).value }
    }

    /// ``row(for:)`` now, and whenever it has changed.
    public func observeRow(for id: EpisodeID) -> LibraryObservation<EpisodeList.Row?> {
        LibraryObservation(database: database) { try Self.observedRow(for: id, in: $0) }
    }

    private static func observedRow(for id: EpisodeID, in db: Connection) throws -> Observed<EpisodeList.Row?> {
        let loader = RowLoader(db: db, includesNotes: true)
        let row = try db.episodes.key(for: id).map(loader.row)
        var region = ObservedRegion()
        region.add([.episodes], ofFeeds: row == nil ? nil : loader.loadedFeedKeys)
        region.add([.header] + RowLoader.listenerTopics, ofFeeds: loader.loadedFeedKeys)
        return Observed(value: row, region: region)
    }

    /// A whole feed as the parser read it, without the episodes that have been withdrawn since; nil if there is none.
    public func feed(for id: FeedID) async throws -> PodcastFeed? {
        try await database.read { db in
            guard let record = try db.feeds.record(id: id) else { return nil }
            let loader = RowLoader(db: db, includesNotes: true)
            var feed = record.feed
            feed.episodes = try loader.readableRows(keys: db.episodes.currentKeys(ofFeed: record.key)).map(\.episode)
            return feed
        }
    }

    /// The first few IDs that begin with `prefix`.
    package func episodeIDs(startingWith prefix: String) async throws -> [EpisodeID] {
        try await database.read { try $0.episodes.ids(startingWith: prefix, limit: 5) }
    }
}
