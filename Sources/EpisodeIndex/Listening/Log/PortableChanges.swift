/// A change, with a name for its subject that means the same in every library.
struct PortableChange: Hashable, Sendable {
    var key: PortableKey
    var change: ListenerChange
}

/// Takes a listener's changes out of this file and into it. One whose feed or episode is not here waits in the log,
/// and is applied when that arrives.
struct PortableChanges {
    private struct WaitingChange {
        let sequence: Int64
        let key: PortableKey
        let change: ListenerChange
    }

    let db: Connection

    /// Every change in the log, waiting ones too, in the order in which they were stored.
    func all() throws -> [PortableChange] {
        try db.all("SELECT * FROM changes ORDER BY sequence") { row in
            PortableChange(key: try portableKey(ofChangeIn: row), change: try ListenerChange(row))
        }
    }

    func merge(_ changes: [PortableChange]) throws {
        let log = try ChangeLog(db: db)
        var feeds: Set<RowKey> = []
        for portable in changes {
            try log.merge(portable.change, into: .absent(portable.key))
            if let feed = try db.feeds.key(for: portable.key) { feeds.insert(feed) }
        }
        for feed in feeds { try applyWaitingChanges(toFeed: feed) }
    }

    /// Keeps the changes of an episode that is about to be deleted, as ones that wait for it.
    func setAsideChanges(of episode: EpisodeSummary, in feed: FeedRecord) throws {
        let key = PortableKey(feed: feed, episode: episode.clues)
        try ChangeLog(db: db).mergeChanges(of: episode.subject, into: .absent(key))
    }

    /// Is called when a feed has new episodes, or a new address.
    func applyWaitingChanges(toFeed feed: RowKey) throws {
        let waiting = try waitingChanges(forFeed: feed)
        guard !waiting.isEmpty else { return }

        let log = try ChangeLog(db: db)
        let episodes = try db.episodes.summaries(ofFeed: feed)
        let resolver = PortableKeyResolver(episodes: episodes.map(\.clues))
        for entry in waiting {
            var subject = ChangeSubject.feed(feed)
            if let episode = entry.key.episode {
                guard let index = resolver.index(of: episode) else { continue }
                subject = episodes[index].subject
            }
            try log.merge(entry.change, into: subject)
            try discard(entry)
        }
    }

    /// Is called before a feed is removed, so that subscribing again starts afresh.
    func discardWaitingChanges(forFeed feed: RowKey) throws { try waitingChanges(forFeed: feed).forEach(discard) }

    private func discard(_ waiting: WaitingChange) throws {
        try db.run("DELETE FROM changes WHERE sequence = \(waiting.sequence)")
    }

    private func waitingChanges(forFeed feed: RowKey) throws -> [WaitingChange] {
        var waiting: [WaitingChange] = []
        try db.forEachRow(
            """
            SELECT * FROM changes
            WHERE feed_address = (SELECT source FROM feeds WHERE key = \(feed))
                OR feed_address IN (SELECT source FROM former_sources WHERE feed = \(feed))
                OR feed_guid = (SELECT podcast_guid FROM feeds WHERE key = \(feed))
            """
        ) { row in
            // A members' feed and a public one may share a guid. The address then says which is meant.
            guard let key = PortableKey(storedJSON: row["portable_key"]), try db.feeds.key(for: key) == feed else {
                return
            }
            waiting.append(
                WaitingChange(sequence: try row.required("sequence"), key: key, change: try ListenerChange(row)))
        }
        return waiting
    }

    private func portableKey(ofChangeIn row: SQLRow) throws -> PortableKey {
        if let key = PortableKey(storedJSON: row["portable_key"]) { return key }
        let episode = try (row["episode"] as RowKey?).flatMap(db.episodes.summary(key:))
        guard let feed = try (episode?.feed ?? row["feed"]).flatMap(db.feeds.record(key:)) else { throw DamagedRow() }
        return PortableKey(feed: feed, episode: episode?.clues)
    }
}
