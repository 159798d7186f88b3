/// The changes whose feed or episode is not in this file. They wait in the log, and are applied when that arrives.
struct WaitingChanges {
    struct Entry {
        let sequence: Int64
        let key: PortableKey
        let change: ListenerChange
    }

    let db: Connection

    /// Is called when a feed has new episodes, or a new address.
    func apply(toFeed feed: RowKey) throws {
        let waiting = try entries(forFeed: feed)
        guard !waiting.isEmpty else { return }

        let listener = try Listener(db: db)
        let episodes = try db.episodes.summaries(for: waiting.compactMap(\.key.episode), inFeed: feed)
        for entry in waiting {
            if let key = entry.key.episode {
                guard let episode = episodes[key] else { continue }
                // What `setAside` has kept from a merge of doubles stays, as the way back.
                let isCopy = try listener.log.latestChange(to: entry.change.field, of: episode.subject) == entry.change
                if isCopy, key.guid != episode.clues.guid { continue }
                try listener.merge(entry.change, into: episode.subject)
            } else {
                guard try db.feeds.key(for: entry.key, field: entry.change.field) == feed else { continue }
                try listener.merge(entry.change, into: .feed(feed))
            }
            try discard(entry)
        }
    }

    /// The episodes that changes wait for.
    func episodes(ofFeed feed: RowKey) throws -> [EpisodeClues] {
        var seen: Set<PortableKey.Episode> = []
        return try entries(forFeed: feed).compactMap(\.key.episode).filter { seen.insert($0).inserted }.map(\.clues)
    }

    /// Keeps the changes of an episode that is about to be deleted, as ones that wait for it.
    func setAside(_ episode: EpisodeSummary, inFeed feed: PortableKey) throws {
        let key = feed.naming(PortableKey.Episode(episode.clues))
        try ChangeLog(db: db).mergeChanges(of: episode.subject, into: .absent(key))
    }

    /// Has what waits for a feed at one address wait for it at another.
    func move(from address: String, to destination: String) throws {
        guard address != destination else { return }
        let log = try ChangeLog(db: db)
        for entry in try entries(where: "feed_address = \(address) AND field != \(ListenerField.movedTo)") {
            var key = entry.key
            key.feedAddress = destination
            try log.merge(entry.change, into: .absent(key))
            try discard(entry)
        }
    }

    /// Is called before a feed is removed, so that subscribing again starts afresh.
    func discard(forFeed feed: RowKey) throws { try entries(forFeed: feed).forEach(discard) }

    /// For each address, the latest word on whether it is subscribed to; the oldest entry first.
    func subscriptions() throws -> [Entry] {
        let all = try entries(where: "field = \(ListenerField.isSubscribed)")
        let latest = Dictionary(all.map { ($0.key.feedAddress, $0) }) { $1.change.overrides($0.change) ? $1 : $0 }
        return latest.values.sorted { $0.sequence < $1.sequence }
    }

    private func discard(_ entry: Entry) throws { try db.run("DELETE FROM changes WHERE sequence = \(entry.sequence)") }

    private func entries(forFeed feed: RowKey) throws -> [Entry] {
        let candidates = try entries(
            where: """
                sequence IN (
                    SELECT sequence FROM changes WHERE feed_address = (SELECT source FROM feeds WHERE key = \(feed))
                        OR feed_address IN (SELECT source FROM former_sources WHERE feed = \(feed))
                        OR feed_guid = (SELECT podcast_guid FROM feeds WHERE key = \(feed))
                        OR feed_id = (SELECT id FROM feeds WHERE key = \(feed))
                ) AND field != \(ListenerField.movedTo)
                """)
        // A members' feed and a public one may share a guid. The address then says which is meant.
        let meant = try Set(candidates.map(\.key.feed)).filter { try db.feeds.key(for: $0) == feed }
        return candidates.filter { meant.contains($0.key.feed) }
    }

    private func entries(where condition: SQL) throws -> [Entry] {
        var entries: [Entry] = []
        var keys: [String: PortableKey] = [:]
        try db.forEachRow("SELECT * FROM changes WHERE portable_key IS NOT NULL AND \(condition)") { row in
            let json: String = try row.required("portable_key")
            guard let key = keys[json] ?? PortableKey(storedJSON: json) else { return }
            keys[json] = key
            entries.append(Entry(sequence: try row.required("sequence"), key: key, change: try ListenerChange(row)))
        }
        return entries
    }
}

extension FeedTable {
    /// The feed that a change to one of its own fields is for. Subscriptions go by address alone: a listener who
    /// gives up a show's public feed for its members' feed must not lose both.
    func key(for portable: PortableKey, field: ListenerField) throws -> RowKey? {
        try field == .isSubscribed ? key(atAddressOf: portable) : key(for: portable)
    }
}

extension Connection {
    var waitingChanges: WaitingChanges { WaitingChanges(db: self) }
}
