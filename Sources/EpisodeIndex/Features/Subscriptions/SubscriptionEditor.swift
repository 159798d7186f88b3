import EpisodeBase
import EpisodeKit
import Foundation

/// Creates, moves, merges and removes feeds, inside the caller's transaction. Nothing else does.
struct SubscriptionEditor {
    let store: Store

    // MARK: Creating

    /// Adds a feed that the listener has chosen on this device. It has no address until it is given one.
    /// - Parameter position: Nil for the end.
    func add(_ feed: PodcastFeed, position: Int?) throws -> FeedRecord {
        let position = try position ?? store.feeds.nextPosition()
        let record = try store.feeds.insert(feed, position: position)
        try store.log.set(.feedPosition, to: position, for: .feed(record.key))
        return record
    }

    /// As ``add(_:position:)``, for a feed that could not be fetched.
    func addUnread(at location: FeedLocation, title: String, position: Int?) throws -> FeedRecord {
        let record = try add(PodcastFeed(id: FeedID(address: location.url), title: title), position: position)
        try setLocation(location, of: record)
        try PendingChangeApplier(store: store).apply(toFeed: record.key)
        try store.log.set(.isSubscribed, to: true, for: .feed(record.key))
        return try store.feeds.existingRecord(id: record.feed.id)
    }

    /// Adds a feed that the log already says is subscribed to, and so logs nothing.
    func addFromLog(at url: URL, title: String, guid: String?) throws -> FeedID {
        var feed = PodcastFeed(id: FeedID(address: url), title: title)
        feed.podcasting.guid = guid
        let record = try store.feeds.insert(feed, position: store.feeds.nextPosition())
        try store.feeds.setLocation(FeedLocation(url: url), of: record.key)
        try adoptFormerAddresses(ofFeed: record.key, at: url)
        return record.feed.id
    }

    // MARK: Moving

    /// Gives a feed an address or a password that this device has found for it. Other devices learn of a move.
    /// - Parameter requestedURL: An address that has redirected to this one.
    func setLocation(_ location: FeedLocation, of record: FeedRecord, requestedURL: URL? = nil) throws {
        try store.feeds.setLocation(location, of: record.key)
        for case let former? in [record.source, requestedURL] where former != location.url && !former.isFileURL {
            try addFormerAddress(former, ofFeed: record.key, at: location.url)
        }
        guard location.url != record.source else { return }
        try store.moves.forgetMove(of: location.url)
        // Other devices could not use what they were told of a file.
        if record.source?.isFileURL == true { try store.log.offerAgain(.feed(record.key)) }
    }

    /// Follows a file that has moved with the index's folder. That concerns no other device.
    func relocate(_ record: FeedRecord, to file: FeedLocation) throws {
        try store.feeds.setLocation(file, of: record.key)
    }

    /// Follows a move that is in the log already.
    func moveAsLogged(_ record: FeedRecord, to destination: URL) throws {
        guard let location = record.location, location.url != destination else { return }
        try store.feeds.setLocation(location.moved(to: destination), of: record.key)
        try store.feeds.forgetServer(of: record.key)
    }

    /// Has a feed answer to every address that the log leads to its own, and applies the changes that named those.
    func adoptFormerAddresses(ofFeed feed: RowKey, at source: URL) throws {
        let resolver = SubscriptionResolver(store: store)
        for origin in try store.moves.origins(of: source.absoluteString) where try resolver.record(at: origin) == nil {
            try store.feeds.addFormerSource(origin, of: feed)
        }
        try PendingChangeApplier(store: store).apply(toFeed: feed)
    }

    func addFormerAddress(_ former: URL, ofFeed feed: RowKey, at source: URL) throws {
        try store.feeds.addFormerSource(former, of: feed)
        try store.moves.recordMove(from: former, to: source)
    }

    /// Frees an address that a feed has left, since it now has a show of its own.
    func releaseFormerAddress(_ url: URL) throws {
        try store.feeds.removeFormerSource(url)
        try store.moves.forgetMove(of: url)
    }

    /// Puts these feeds first. The others follow in the order that they had.
    func reorder(startingWith ids: [FeedID]) throws {
        let firstKeys = try ids.map { try store.feeds.existingRecord(id: $0).key }
        let log = try store.log
        var placed: Set<RowKey> = []
        for key in try firstKeys + store.feeds.keysInOrder() where !placed.contains(key) {
            placed.insert(key)
            try log.set(.feedPosition, to: placed.count, for: .feed(key))
        }
    }

    // MARK: Removing

    /// Removes a feed that the listener has left on this device, with all that they have set on it.
    func unsubscribe(from record: FeedRecord) throws {
        let log = try store.log
        try log.set(.isSubscribed, to: false, for: .feed(record.key))
        try log.set(KeyedFields.removals[log.device], to: store.now, for: .feed(record.key))
        try SubscriptionResolver(store: store).pendingChanges(ofFeed: record.key).forEach(store.pendingChanges.discard)
        // These two stay, or another device could not learn of it.
        try remove(record) { $0 == .isSubscribed || KeyedFields.removals.key(of: $0) != nil }
    }

    /// Removes a feed that the log says is unsubscribed from. The listener's state becomes pending, as a change that is
    /// still on its way may subscribe to it again.
    func removeAsLogged(_ record: FeedRecord) throws {
        if let key = Self.keyAfterRemoval(of: record) {
            for episode in try store.episodes.summaries(ofFeed: record.key) {
                try store.pendingChanges.setAside(episode, inFeed: key)
            }
        }
        try remove(record) { _ in true }
    }

    /// - Parameter keeps: Whether the change to one of the feed's own fields is to stay, as a pending one.
    private func remove(_ record: FeedRecord, keeping keeps: (ListenerField) -> Bool) throws {
        let log = try store.log
        if let key = Self.keyAfterRemoval(of: record) {
            for change in try log.changes(of: .feed(record.key)) where keeps(change.field) {
                try log.merge(change, into: .absent(key))
            }
        }
        try store.feeds.delete(record.key)
    }

    /// It has only the address, since a duplicate that stays may have the same `podcast:guid`. Nil for a feed that is not
    /// on the web, which no other device can have.
    private static func keyAfterRemoval(of record: FeedRecord) -> PortableKey? {
        guard let source = record.source, source.isWebAddress else { return nil }
        return PortableKey(feedAddress: source.absoluteString)
    }
}
