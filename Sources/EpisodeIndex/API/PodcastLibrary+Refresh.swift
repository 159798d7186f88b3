import EpisodeKit

extension PodcastLibrary {
    /// Fetches feeds and stores what has changed. Episodes keep their IDs and playback state, and none is deleted.
    ///
    /// Each feed is stored as soon as it has come. One's failure is an entry in the report, and stops no other. If the
    /// task is cancelled, the report has the feeds that were finished. Transcripts are fetched last, for the shows
    /// whose ``FeedSettings/fetchesTranscripts`` is set.
    /// - Parameters:
    ///   - ids: The feeds; nil for all but those whose ``FeedSettings/isRefreshPaused`` is set.
    ///   - options: How the feeds are fetched.
    ///   - progress: Is called after each feed.
    /// - Throws: ``LibraryError/Code/notFound`` if the library lacks one of the feeds. None is then fetched.
    @discardableResult
    public func refresh(
        _ ids: [FeedID]? = nil, options: RefreshOptions = RefreshOptions(), progress: RefreshProgress.Handler? = nil
    ) async throws -> RefreshReport {
        let refresher = try refresher(options)
        let jobs = try await database.readIgnoringCancellation { db in
            if let ids { return try ids.map(db.feeds.existingRecord).map(Refresher.Job.refresh) }
            return try db.feeds.records().map { record -> Refresher.Job in
                try !options.isForced && db.feeds.settings(of: record.key).isRefreshPaused
                    ? .skip(record) : .refresh(record)
            }
        }
        let report = try await refresher.run(jobs, progress: progress)
        let reached = report.entries.filter { $0.outcome == .updated || $0.outcome == .unchanged }
        await transcripts.fetchMissing(ofChosenShowsAmong: Set(reached.compactMap(\.feedID)))
        return report
    }

    /// Deletes the episodes that have left their feed, with their playback state, and returns their number. Those that are
    /// queued, bookmarked or downloaded are spared.
    /// - Parameters:
    ///   - id: The feed; nil for all.
    ///   - keepingStarred: Whether starred episodes are spared.
    /// - Throws: ``LibraryError/Code/notFound`` if the library has no such feed.
    @discardableResult
    public func purgeWithdrawnEpisodes(from id: FeedID? = nil, keepingStarred: Bool = true) async throws -> Int {
        try await purgeWithdrawnEpisodes(from: id, keepingStarred: keepingStarred, keepingInProgress: false)
    }

    /// As ``purgeWithdrawnEpisodes(from:keepingStarred:)``, and can also spare episodes that are begun and not played.
    @discardableResult
    public func purgeWithdrawnEpisodes(from id: FeedID? = nil, keepingStarred: Bool = true, keepingInProgress: Bool)
        async throws -> Int
    {
        try await database.write { db in
            try db.episodes.deleteWithdrawn(
                ofFeed: id.map(db.feeds.existingRecord)?.key, keepingStarred: keepingStarred,
                keepingInProgress: keepingInProgress)
        }
    }

    func refresher(_ options: RefreshOptions) throws -> Refresher {
        try database.checkIsWritable()
        let fetcher = FeedFetcher(downloader: downloader, maximumPages: options.maximumPages)
        return Refresher(database: database, fetcher: fetcher, options: options)
    }
}
