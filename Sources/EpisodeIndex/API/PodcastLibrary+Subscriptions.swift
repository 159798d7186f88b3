import EpisodeHTTP
import EpisodeKit
import Foundation

extension PodcastLibrary {
    /// Subscribes to a web address or a file, and stores its episodes. Subscribing twice is harmless.
    ///
    /// If the library has the show under an address that is dead, that subscription continues at this one. If this is an
    /// address that a subscription has left and it still gives the feed, the subscription goes back to it.
    /// - Parameters:
    ///   - url: An http, https or file URL. A user name and password in it count as `credentials`.
    ///   - credentials: For a private feed. They are kept in the library's file or its ``CredentialStore``, and sent
    ///     only to the feed's own server.
    ///   - options: How the feed is fetched.
    /// - Throws: ``LibraryError`` if the feed cannot be fetched, read or stored. Nothing is then added.
    @discardableResult
    public func subscribe(to url: URL, credentials: Credentials? = nil, options: RefreshOptions = RefreshOptions())
        async throws -> FeedSubscription
    {
        let entry = try await refresher(options).subscribe(SubscriptionRequest(url: url, credentials: credentials))
        return try await subscription(after: entry)
    }

    /// Stores a feed that you have parsed yourself.
    ///
    /// ``refresh(_:options:progress:)`` cannot fetch it. To update it, call this again with a feed that has the same ID.
    /// - Throws: ``LibraryError/Code/invalidArgument`` if the feed has a number that is not finite.
    @discardableResult
    public func subscribe(to parsed: ParsedFeed) async throws -> FeedSubscription {
        do {
            let entry = try await refresher(RefreshOptions())
                .commit(FetchedFeed(parsed: parsed), target: .new(requested: nil, position: nil))
            return try await subscription(after: entry)
        } catch is EncodingError {
            throw LibraryError.numberNotFinite
        }
    }

    /// Subscribes to many web addresses or files at once. One's failure is an entry in the report, and stops no other.
    public func subscribe(
        to urls: [URL], options: RefreshOptions = RefreshOptions(), progress: RefreshProgress.Handler? = nil
    ) async throws -> RefreshReport {
        try await subscribe(urls.map { SubscriptionRequest(url: $0) }, options: options, progress: progress)
    }

    /// Removes a feed, its episodes and their playback state, and their files in the library's download folder.
    /// - Throws: ``LibraryError/Code/notFound`` if the library has no such feed.
    public func unsubscribe(from id: FeedID) async throws {
        try await database.write { db in
            let record = try db.feeds.existingRecord(id: id)
            let log = try ChangeLog(db: db)
            try log.set(.isSubscribed, to: false, for: .feed(record.key))
            try log.set(KeyedFields.removals[log.device], to: Date(), for: .feed(record.key))
            // These outlive the feed, or another device could not learn of it.
            let farewell = try log.changes(of: .feed(record.key)).filter {
                $0.field == .isSubscribed || KeyedFields.removals.key(of: $0.field) != nil
            }
            try db.waitingChanges.discard(forFeed: record.key)
            try db.feeds.delete(record.key)
            try db.downloads.deleteThoseWithoutEpisode()
            guard let source = record.source, source.isWebAddress else { return }
            // It names only the address, since a twin that stays may have the same `podcast:guid`.
            let key = PortableKey(feedAddress: source.absoluteString)
            for change in farewell { try log.merge(change, into: .absent(key)) }
        }
    }

    /// Every subscription, in the library's order.
    public func subscriptions() async throws -> [FeedSubscription] {
        try await database.read { db in try db.feeds.records().map(db.feeds.subscription) }
    }

    /// - Throws: ``LibraryError/Code/notFound`` if the library has no such feed.
    package func existingSubscription(id: FeedID) async throws -> FeedSubscription {
        try await database.read { try $0.feeds.subscription(for: $0.feeds.existingRecord(id: id)) }
    }

    /// ``subscriptions()`` now, and whenever one of them has changed: its feed, counts, settings or last refresh.
    public func observeSubscriptions() -> LibraryObservation<[FeedSubscription]> {
        let topics = [.subscriptions, .header, .episodes, .status, .inbox, .field(.isPlayed)] + FeedSettings.topics
        return database.observe(topics) { db in try db.feeds.records().map(db.feeds.subscription) }
    }

    /// The subscription that has, or once had, this address or file; nil if there is none.
    public func subscription(at url: URL) async throws -> FeedSubscription? {
        let source = FeedLocation.canonical(url).url
        return try await database.read { db in try db.feeds.record(at: source).map(db.feeds.subscription) }
    }

    /// Puts these feeds first, in this order. The others follow in the order that they had.
    /// - Throws: ``LibraryError/Code/notFound`` if the library lacks one of the feeds. The order then stays as it was.
    public func reorderFeeds(_ ids: [FeedID]) async throws {
        try await database.write { db in
            let firstKeys = try ids.map { try db.feeds.existingRecord(id: $0).key }
            let log = try ChangeLog(db: db)
            var placed: Set<RowKey> = []
            for key in try firstKeys + db.feeds.keysInOrder() where !placed.contains(key) {
                placed.insert(key)
                try log.set(.feedPosition, to: placed.count, for: .feed(key))
            }
        }
    }

    func subscribe(
        _ requests: [SubscriptionRequest], options: RefreshOptions, progress: RefreshProgress.Handler?
    ) async throws -> RefreshReport {
        let refresher = try refresher(options)
        // Feeds are stored as they arrive, so their positions are given out first.
        let firstPosition = try await database.readIgnoringCancellation { try $0.feeds.nextPosition() }
        let jobs = zip(requests, firstPosition...).map { request, position in
            var request = request
            request.position = position
            return Refresher.Job.subscribe(request)
        }
        return try await refresher.run(jobs, progress: progress)
    }

    func subscription(after entry: RefreshReport.Entry) async throws -> FeedSubscription {
        guard entry.outcome != .failed, let id = entry.feedID else {
            throw entry.error ?? LibraryError(.storageFailed, "the feed was not stored")
        }
        var subscription = try await database.readIgnoringCancellation { db in
            try db.feeds.subscription(for: db.feeds.existingRecord(id: id))
        }
        subscription.twinID = entry.twinID
        return subscription
    }
}
