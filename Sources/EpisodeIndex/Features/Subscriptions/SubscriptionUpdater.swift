import EpisodeKit
import Foundation

/// Moves, removes and adds feeds until they are as the log says. It fetches nothing.
struct SubscriptionUpdater {
    private let db: Connection
    private let moves: MoveLog
    private(set) var addedIDs: [FeedID] = []
    private(set) var removed: [FeedRecord] = []

    init(db: Connection) {
        self.db = db
        moves = MoveLog(db: db)
    }

    // MARK: Moves

    /// Is called when another device has said where an address leads.
    mutating func followMove(of address: URL) throws {
        guard var destination = URL(string: try moves.destination(of: address.absoluteString)) else { return }
        guard destination != address else { return try db.feeds.removeFormerSource(address) }

        if let record = try db.feeds.record(at: address), let source = record.source, source.isWebAddress {
            if source != destination, source != address { destination = try link(source, destination) }
            try move(record, to: destination)
        }
        try db.waitingChanges.move(from: address.absoluteString, to: destination.absoluteString)
        if let record = try db.feeds.record(at: destination) { try adoptAddresses(of: record) }
    }

    /// Two devices have moved one feed to two addresses. The later move wins, and its address is returned.
    private func link(_ first: URL, _ second: URL) throws -> URL {
        let firstArrival = try moves.latestChange(of: first.absoluteString)
        guard let secondArrival = try moves.latestChange(of: second.absoluteString) else { return first }
        var (loser, winner, change) = (first, second, secondArrival)
        if let firstArrival, firstArrival.value == .null, firstArrival.overrides(secondArrival) {
            (loser, winner, change) = (second, first, firstArrival)
        }
        change.value = winner.sqlValue
        try moves.merge(change, of: loser.absoluteString)
        try db.waitingChanges.move(from: loser.absoluteString, to: winner.absoluteString)
        return winner
    }

    private mutating func move(_ record: FeedRecord, to destination: URL) throws {
        var kept = record
        if let other = try db.feeds.record(at: destination), other.key != record.key, other.source == destination {
            let episodes = try db.episodes.currentClues(ofFeed: record.key)
            let otherEpisodes = try db.episodes.currentClues(ofFeed: other.key)
            let overlap = EpisodeOverlap(old: episodes, new: otherEpisodes)
            // An old address may since have been given to another show.
            guard episodes.isEmpty || otherEpisodes.isEmpty || overlap.isSameShow(hasSameName: true) else { return }
            if episodes.isEmpty { kept = other }
            let twin = episodes.isEmpty ? record : other
            try TwinFolder(db: db).fold(twin, into: kept)
            addedIDs.removeAll { $0 == twin.feed.id }
        }
        guard let location = kept.location, location.url != destination else { return }
        try db.feeds.setLocation(location.moved(to: destination), of: kept.key)
        try db.feeds.forgetServer(of: kept.key)
    }

    private func adoptAddresses(of record: FeedRecord) throws {
        guard let source = record.source else { return }
        for origin in try moves.origins(of: source.absoluteString) where try db.feeds.record(at: origin) == nil {
            try db.feeds.addFormerSource(origin, of: record.key)
        }
        try db.waitingChanges.apply(toFeed: record.key)
    }

    // MARK: Subscriptions

    /// - Parameter titles: By address, for the feeds that are added.
    mutating func removeAndAddFeeds(titles: [String: String]) throws {
        let unsubscribed: [RowKey] = try db.values(
            "SELECT feed FROM changes WHERE feed IS NOT NULL AND field = \(ListenerField.isSubscribed) AND value = 0")
        for record in try unsubscribed.compactMap(db.feeds.record(key:)) { try remove(record) }

        for entry in try db.waitingChanges.subscriptions() where entry.change.value == true.sqlValue {
            guard let url = entry.key.webAddress, try db.feeds.key(for: entry.key) == nil else { continue }
            var feed = PodcastFeed(id: FeedID(address: url), title: titles[url.absoluteString] ?? "")
            feed.podcasting.guid = entry.key.feedGUID
            let key = try db.feeds.insert(feed, position: db.feeds.nextPosition()).key
            try db.feeds.setLocation(FeedLocation(url: url), of: key)
            guard let record = try db.feeds.record(key: key) else { throw DamagedRow() }
            try adoptAddresses(of: record)
            addedIDs.append(record.feed.id)
        }
    }

    /// The listener's state stays, and waits: the feed may be subscribed to again by a change that is still on its way.
    private mutating func remove(_ record: FeedRecord) throws {
        guard let source = record.source, source.isWebAddress else { return }
        // It names only the address, since a twin that stays may have the same `podcast:guid`.
        let key = PortableKey(feedAddress: source.absoluteString)
        for episode in try db.episodes.summaries(ofFeed: record.key) {
            try db.waitingChanges.setAside(episode, inFeed: key)
        }
        try ChangeLog(db: db).mergeChanges(of: .feed(record.key), into: .absent(key))
        try db.feeds.delete(record.key)
        try db.downloads.deleteThoseWithoutEpisode()
        removed.append(record)
    }
}
