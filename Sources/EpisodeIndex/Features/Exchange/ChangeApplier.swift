import EpisodeKit
import Foundation

/// Merges changes from elsewhere into the log, inside the caller's transaction.
struct ChangeApplier {
    /// The changes to one feed and its episodes, or to the library itself.
    private struct Group {
        let key: PortableKey
        var own: [ListenerChange] = []
        var ofEpisodes: [(key: PortableKey.Episode, change: ListenerChange)] = []
    }

    private let db: Connection
    private let listener: Listener
    private let isFromOtherApp: Bool
    private var subscriptions: SubscriptionUpdater
    private var titles: [String: String] = [:]
    private var result = AppliedChanges()

    /// - Parameter isFromOtherApp: Whether the library's own change wins a tie, as when neither has a time. Another app's subscriptions then
    ///   count as made now, as the listener has just asked for them.
    init(db: Connection, isFromOtherApp: Bool = false) throws {
        self.db = db
        self.isFromOtherApp = isFromOtherApp
        listener = try Listener(db: db)
        subscriptions = SubscriptionUpdater(db: db)
    }

    /// Moves come first, as they say which feed the other changes mean.
    consuming func apply(_ changes: [LibraryChange]) throws -> AppliedChanges {
        let groups = group(changes)
        for group in groups { try applyMoves(in: group) }
        for group in groups { try applyOwnChanges(in: group) }
        try subscriptions.removeAndAddFeeds(titles: titles)
        for group in groups where !group.ofEpisodes.isEmpty { try applyEpisodeChanges(in: group) }

        for id in subscriptions.addedIDs where isFromOtherApp { try logPosition(of: id) }
        result.addedFeedIDs = subscriptions.addedIDs
        result.removedFeedIDs = subscriptions.removed.map(\.feed.id)
        result.removedFeeds = subscriptions.removed.map { RefreshReport.Entry($0, outcome: .removed) }
        return result
    }

    private mutating func group(_ changes: [LibraryChange]) -> [Group] {
        var groups: [Group] = []
        var indexes: [PortableKey: Int?] = [:]
        for portable in changes {
            let feed = portable.key.feed
            if indexes[feed] == nil {
                let key = Self.canonical(feed)
                indexes[feed] = .some(key == nil ? nil : groups.count)
                if let key { groups.append(Group(key: key)) }
            }
            guard case let index?? = indexes[feed], let change = ListenerChange(portable),
                feed.namesFeed || portable.key.episode == nil
            else {
                result.skippedCount += 1
                continue
            }
            if let episode = portable.key.episode {
                groups[index].ofEpisodes.append((episode, change))
            } else {
                groups[index].own.append(change)
            }
            if let title = portable.feedTitle, let address = groups[index].key.feedAddress { titles[address] = title }
        }
        return groups
    }

    /// Nil if the address cannot be a feed's.
    private static func canonical(_ feed: PortableKey) -> PortableKey? {
        guard let address = feed.feedAddress else { return feed }
        guard let location = FeedLocation(portableAddress: address, allowingFiles: true) else { return nil }
        var key = feed
        key.feedAddress = location.url.absoluteString
        return key
    }

    private mutating func applyMoves(in group: Group) throws {
        for move in group.own where move.field == .movedTo {
            guard let url = group.key.webAddress, move.value != url.sqlValue else {
                result.skippedCount += 1
                continue
            }
            if try MoveLog(db: db).merge(move, of: url.absoluteString) { result.appliedCount += 1 }
            try subscriptions.followMove(of: url)
        }
    }

    private mutating func applyOwnChanges(in group: Group) throws {
        let waiting = ChangeSubject.absent(try atDestination(group.key))
        for var change in group.own where change.field != .movedTo {
            let subject = try db.feeds.key(for: group.key, field: change.field).map(ChangeSubject.feed) ?? waiting
            if isFromOtherApp, change.field == .isSubscribed {
                let previous = try listener.log.latestChange(to: .isSubscribed, of: subject)
                guard previous?.value != change.value else { continue }
                if previous != nil || change.time == nil {
                    change = listener.log.change(.isSubscribed, to: change.value, after: [previous].compactMap { $0 })
                }
            }
            try merge(change, into: subject)
        }
    }

    private mutating func applyEpisodeChanges(in group: Group) throws {
        let keys = group.ofEpisodes.map(\.key)
        let episodes = try db.feeds.key(for: group.key).map { try db.episodes.summaries(for: keys, inFeed: $0) } ?? [:]
        let feed = try atDestination(group.key)
        for (key, change) in group.ofEpisodes {
            let episode = episodes[key]
            if episode == nil { result.waitingCount += 1 }
            try merge(change, into: episode?.subject ?? .absent(feed.naming(key)))
        }
        result.matchedEpisodeCount += episodes.count
        result.waitingEpisodeCount += Set(keys).count - episodes.count
    }

    private mutating func merge(_ change: ListenerChange, into subject: ChangeSubject) throws {
        if isFromOtherApp, let previous = try listener.log.latestChange(to: change.field, of: subject) {
            guard change.time != previous.time else { return }
        }
        if try listener.merge(change, into: subject) { result.appliedCount += 1 }
    }

    private func atDestination(_ feed: PortableKey) throws -> PortableKey {
        var key = feed
        key.feedAddress = try feed.feedAddress.map(MoveLog(db: db).destination)
        return key
    }

    /// Other apps give no order, and other devices need one.
    private func logPosition(of id: FeedID) throws {
        let key = try db.feeds.existingRecord(id: id).key
        let position: Int? = try db.value("SELECT position FROM feeds WHERE key = \(key)")
        try listener.log.set(.feedPosition, to: position, for: .feed(key))
    }
}
