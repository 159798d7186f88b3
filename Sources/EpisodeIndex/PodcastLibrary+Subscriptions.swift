import EpisodeHTTP
import EpisodeKit
import Foundation

extension PodcastLibrary {
    /// Subscribes to a web address or a file, and stores its episodes. Subscribing twice is harmless.
    /// - Parameters:
    ///   - url: An http, https or file URL. A user name and password in it count as `credentials`.
    ///   - credentials: For a private feed. They are stored in the library's file, and sent only to the feed's own server.
    ///   - options: How the feed is fetched.
    @discardableResult
    public func subscribe(to url: URL, credentials: Credentials? = nil, options: RefreshOptions = RefreshOptions())
        async throws -> FeedSubscription
    {
        try await subscription(after: refresher(options).run(.subscribe(url, credentials, position: nil)))
    }

    /// Stores a feed that you have parsed yourself. ``refresh(_:options:progress:)`` cannot fetch it; to update it, call
    /// this again with a feed that has the same ID.
    @discardableResult
    public func subscribe(to parsed: ParsedFeed) async throws -> FeedSubscription {
        do {
            return try await subscription(
                after: refresher(RefreshOptions()).commit(
                    Fetched(parsed: parsed), target: .new(requested: nil, position: nil)))
        } catch is EncodingError {
            throw LibraryError(.invalidArgument, "the feed has a number that is not finite")
        }
    }

    /// Subscribes to many web addresses or files at once. One's failure is an entry in the report, and stops no other.
    public func subscribe(
        to urls: [URL], options: RefreshOptions = RefreshOptions(), progress: RefreshProgress.Handler? = nil
    ) async throws -> RefreshReport {
        try await subscribe(to: urls, allowsFiles: true, options: options, progress: progress)
    }

    /// Subscribes to the feeds of an OPML list. Only web addresses are accepted, since the list may be a stranger's.
    public func subscribe(
        to document: OPMLDocument, options: RefreshOptions = RefreshOptions(), progress: RefreshProgress.Handler? = nil
    ) async throws -> RefreshReport {
        let feeds = document.feeds.compactMap { outline in outline.feedURL.map { (url: $0, title: outline.title) } }
        var report = try await subscribe(to: feeds.map(\.url), allowsFiles: false, options: options, progress: progress)
        let titles = Dictionary(feeds.map { (FeedLocation.canonical($0.url).url, $0.title) }) {
            first, _ in first
        }
        for index in report.entries.indices where report.entries[index].title == nil {
            report.entries[index].title = report.entries[index].source.flatMap { titles[$0] }
        }
        return report
    }

    /// Removes a feed, its episodes and their playback state.
    public func unsubscribe(from id: FeedID) async throws {
        try await store.write { db in
            let key = try db.existingFeed(id: id).key
            try db.deleteEpisodes(where: "feed = ?", [key])
            try db.run("DELETE FROM feeds WHERE key = ?", [key])
        }
    }

    /// Every subscription, in the library's order.
    public func subscriptions() async throws -> [FeedSubscription] {
        try await store.read { db in try db.feeds().map(db.subscription) }
    }

    /// The subscription that has, or once had, this address or file; nil if there is none.
    public func subscription(at url: URL) async throws -> FeedSubscription? {
        try await store.read { db in try db.feed(at: FeedLocation.canonical(url).url).map(db.subscription)
        }
    }

    /// Puts these feeds first, in this order. The others follow in the order that they had.
    public func reorderFeeds(_ ids: [FeedID]) async throws {
        try await store.write { db in
            let keys =
                try ids.map { try db.existingFeed(id: $0).key }
                + db.all("SELECT key FROM feeds ORDER BY position, key") { $0.integer(0) }
            var placed: Set<Int> = []
            for key in keys where placed.insert(key).inserted {
                try db.run("UPDATE feeds SET position = ? WHERE key = ?", [placed.count, key])
            }
        }
    }

    /// The subscriptions that have a web address, for another app to import. Passwords are left out.
    public func opmlDocument() async throws -> OPMLDocument {
        OPMLDocument(title: "Subscriptions", feeds: try await subscriptions().map(\.feedAtSource))
    }

    /// Fetches feeds and stores what has changed. Episodes keep their IDs and playback state, and none is deleted.
    ///
    /// Each feed is stored as soon as it has come. If the task is cancelled, the report has those that were finished.
    /// - Parameters:
    ///   - ids: The feeds; nil for all.
    ///   - options: How the feeds are fetched.
    ///   - progress: Is called after each feed.
    @discardableResult
    public func refresh(
        _ ids: [FeedID]? = nil, options: RefreshOptions = RefreshOptions(), progress: RefreshProgress.Handler? = nil
    ) async throws -> RefreshReport {
        let records = try await store.read { db in try ids?.map(db.existingFeed) ?? db.feeds() }
        return await refresher(options).run(records.map(Refresher.Job.refresh), progress: progress)
    }

    /// Deletes episodes that have left their feed, with their playback state. Returns their number.
    /// - Parameters:
    ///   - id: The feed; nil for all.
    ///   - keepingStarred: Whether starred episodes are spared.
    @discardableResult
    public func purgeWithdrawnEpisodes(from id: FeedID? = nil, keepingStarred: Bool = true) async throws -> Int {
        try await store.write { db in
            try db.deleteEpisodes(
                where:
                    "is_withdrawn AND (?1 IS NULL OR feed = ?1) AND NOT (?2 AND key IN (SELECT episode FROM states WHERE is_starred))",
                [id.map(db.existingFeed)?.key, keepingStarred])
        }
    }

    private func subscribe(
        to urls: [URL], allowsFiles: Bool, options: RefreshOptions, progress: RefreshProgress.Handler?
    ) async throws -> RefreshReport {
        let first = try await store.read { try $0.nextFeedPosition() }
        let refusal = LibraryError(.invalidArgument, "an OPML file may name only http and https addresses")
        let jobs: [Refresher.Job] = zip(urls, first...).map { url, position in
            allowsFiles || !url.isFileURL ? .subscribe(url, nil, position: position) : .refuse(url, refusal)
        }
        return await refresher(options).run(jobs, progress: progress)
    }

    private func subscription(after entry: RefreshReport.Entry) async throws -> FeedSubscription {
        guard entry.outcome != .failed, let id = entry.feedID else {
            throw entry.error ?? LibraryError(.storageFailed, "the feed was not stored")
        }
        return try await store.read { db in try db.subscription(for: db.existingFeed(id: id)) }
    }
}
