import EpisodeKit
import Foundation

/// Stores what a fetch found, in one transaction: the feed, its episodes, their search rows and its validators.
struct FeedCommit: Sendable {
    /// Which subscription the document belongs to.
    enum Target: Sendable {
        /// The subscription as it stood when the fetch began.
        case existing(FeedRecord)
        /// One that is made unless the feed turns out to have one. `requested` is the address that the caller gave.
        case new(requested: URL?, position: Int?)
    }

    /// Another task or process has stored something else since the fetch began, and either may be the newer.
    struct Overtaken: Error {
        let record: FeedRecord
    }

    private let fetched: Fetched
    private let target: Target
    private var records: [EpisodeRecord] = []

    /// Does the slow work, before any lock is taken.
    /// - Parameter storedHashes: The content hashes of the feed's stored episodes, which need no new search text.
    init(_ fetched: Fetched, target: Target, storedHashes: Set<Int>) throws {
        self.fetched = fetched
        self.target = target
        guard let feed = fetched.parsed?.feed else { return }
        var maker = SearchText.Maker(feed: feed)
        records = try feed.episodes.map { episode in
            try Task.checkCancellation()
            var record = try EpisodeRecord(episode)
            if !storedHashes.contains(record.contentHash) { record.searchText = maker.text(for: episode) }
            return record
        }
    }

    func apply(to db: Connection) throws -> RefreshReport.Entry {
        let existing = try existingRecord(in: db)
        guard let record = try existing ?? insertFeed(in: db) else {
            throw LibraryError(.notFound, "the feed was removed while it was being refreshed")
        }
        var entry = RefreshReport.Entry(
            feedID: record.feed.id, title: record.feed.title, source: record.source, outcome: .unchanged)
        if let parsed = fetched.parsed {
            let feed = try storeHeader(of: parsed, over: record, isNew: existing == nil, in: db)
            let isWhole =
                parsed.isComplete && !records.isEmpty && !fetched.isPaged && parsed.feed.nextPageURL == nil
                && parsed.feed.nextPageToken == nil
            let merge = EpisodeMerge(db: db, feedKey: record.key, feed: feed)
            entry.counts = try merge.apply(records(under: parsed.feed, id: feed.id), withdrawsMissing: isWhole)
            if existing != nil, SearchText.Maker.showText(of: feed) != SearchText.Maker.showText(of: record.feed) {
                try merge.reindex()
            }
            entry.title = feed.title
            entry.isComplete = parsed.isComplete
            if entry.counts != EpisodeCounts() || feed != record.feed { entry.outcome = .updated }
        }
        if existing == nil { entry.outcome = .subscribed }
        entry.error = fetched.pageError
        entry.source = try storeLocation(of: record, in: db) ?? record.source
        return entry
    }

    private func existingRecord(in db: Connection) throws -> FeedRecord? {
        switch target {
        case .existing(let before):
            guard let record = try db.feed(key: before.key) else { return nil }
            let hasOtherDocument = ![before.validators.bodyHash, fetched.validators.bodyHash].contains(
                record.validators.bodyHash)
            if hasOtherDocument || record.source != before.source || record.credentials != before.credentials {
                throw Overtaken(record: record)
            }
            return record
        case .new(let requested, _):
            for case let url? in [fetched.location?.url, requested] {
                if let record = try db.feed(at: url) { return record }
            }
            guard let record = try fetched.parsed.flatMap({ try db.feed(id: $0.feed.id) }) else { return nil }
            guard let url = fetched.location?.url, let source = record.source else { return record }
            // Two files may claim one ID and be different shows. They are the same if one is a copy or has moved.
            let isSameFile =
                record.validators.bodyHash == fetched.validators.bodyHash
                || !FileManager.default.fileExists(atPath: source.path)
            return url.isFileURL && source.isFileURL && isSameFile ? record : nil
        }
    }

    private func insertFeed(in db: Connection) throws -> FeedRecord? {
        guard case .new(_, let position) = target, var feed = fetched.parsed?.feed.withoutEpisodes else { return nil }
        // Behind a temporary redirect, the parser saw an address that may be another tomorrow.
        let wanted = fetched.location.flatMap { $0.url.isFileURL ? nil : FeedID(address: $0.url) } ?? feed.id
        var attempt = 0
        feed.id = wanted
        while try db.feed(id: feed.id) != nil {
            attempt += 1
            feed.id = wanted.variant(attempt)
        }
        try db.run(
            "INSERT INTO feeds (id, position, json) VALUES (?, ?, ?)",
            [feed.id.rawValue, position ?? db.nextFeedPosition(), feed.storedJSON()])
        return try db.feed(key: db.lastInsertedKey)
    }

    /// A cut-off or blank document may lack the channel's tags, so it does not replace the stored ones.
    private func storeHeader(of parsed: ParsedFeed, over record: FeedRecord, isNew: Bool, in db: Connection) throws
        -> PodcastFeed
    {
        guard isNew || (parsed.isComplete && !(parsed.feed.title.isEmpty && records.isEmpty)) else {
            return record.feed
        }
        var feed = parsed.feed.withoutEpisodes
        if feed.id != record.feed.id {
            feed.id = record.feed.id
            feed.assignEpisodeIDs()
        }
        if feed != record.feed {
            try db.run("UPDATE feeds SET json = ? WHERE key = ?", [feed.storedJSON(), record.key])
        }
        return feed
    }

    /// The records with the IDs that they would have had under the ID that the feed got at first sight.
    private func records(under parsed: PodcastFeed, id: FeedID) -> [EpisodeRecord] {
        guard parsed.id != id else { return records }
        var feed = parsed
        feed.id = id
        feed.assignEpisodeIDs()
        var records = records
        for index in records.indices { records[index].episode.id = feed.episodes[index].id }
        return records
    }

    /// Returns the feed's address, if it has a new one.
    private func storeLocation(of record: FeedRecord, in db: Connection) throws -> URL? {
        var location = fetched.location
        var validators = fetched.validators
        if let url = location?.url, url != record.source {
            if try db.feed(at: url).map({ $0.key != record.key }) == true {
                // Two subscriptions have come to one address. Each keeps its own, and its own listener's marks.
                (location, validators) = (nil, Validators())
            } else if url.isFileURL, let source = record.source, FileManager.default.fileExists(atPath: source.path) {
                location = nil
            }
        }
        if let location {
            try db.run(
                "UPDATE feeds SET source = ?, user = ?, password = ? WHERE key = ?",
                [location.url.absoluteString, location.credentials?.user, location.credentials?.password, record.key])
            var former = [record.source]
            if case .new(let requested, _) = target { former.append(requested) }
            for case let url? in former where url != location.url && !url.isFileURL {
                try db.run("INSERT OR IGNORE INTO former_sources VALUES (?, ?)", [url.absoluteString, record.key])
            }
        }
        try db.run(
            """
            UPDATE feeds SET etag = ?, last_modified = ?, body_hash = ?, pending_move = ?, refreshed_at = ?, last_error = ?,
                retry_after = NULL, is_gone = 0 WHERE key = ?
            """,
            [
                validators.etag, validators.lastModified, validators.bodyHash, fetched.pendingMove?.absoluteString,
                Date().timeIntervalSince1970.rounded(.down), fetched.pageError.map(StoredError.init)?.storedJSON(),
                record.key,
            ])
        return location?.url
    }
}
