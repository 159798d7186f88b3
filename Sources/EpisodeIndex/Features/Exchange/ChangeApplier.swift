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

    private let store: Store
    private let editor: ListeningEditor
    private let isFromOtherApp: Bool
    private var subscriptions: SubscriptionUpdater
    private var titles: [String: String] = [:]
    private var result = AppliedChanges()

    /// - Parameter isFromOtherApp: If so, the library's own change wins a tie, as when neither has a time. The other
    ///   app's subscriptions also count as made now, since the listener has just asked for them.
    init(store: Store, isFromOtherApp: Bool = false) throws {
        self.store = store
        self.isFromOtherApp = isFromOtherApp
        editor = try ListeningEditor(store: store)
        subscriptions = SubscriptionUpdater(store: store)
    }

    private var resolver: SubscriptionResolver { SubscriptionResolver(store: store) }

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

    /// In the order in which the changes first name each feed.
    private mutating func group(_ changes: [LibraryChange]) -> [Group] {
        let byFeed = Dictionary(grouping: changes, by: \.key.feed)
        var seen: Set<PortableKey> = []
        let feeds = changes.map(\.key.feed).filter { seen.insert($0).inserted }
        return feeds.compactMap { group(byFeed[$0, default: []], of: $0) }
    }

    /// Leaves out, and counts, the changes that make no sense.
    private mutating func group(_ changes: [LibraryChange], of feed: PortableKey) -> Group? {
        guard let key = Self.canonical(feed) else {
            result.skippedCount += changes.count
            return nil
        }
        var group = Group(key: key)
        for portable in changes {
            let isEpisodeWithoutFeed = portable.key.episode != nil && !feed.namesFeed
            guard let change = ListenerChange(portable), !isEpisodeWithoutFeed else {
                result.skippedCount += 1
                continue
            }
            if let episode = portable.key.episode {
                group.ofEpisodes.append((episode, change))
            } else {
                group.own.append(change)
            }
            if let title = portable.feedTitle, let address = key.feedAddress { titles[address] = title }
        }
        return group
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
            if try store.moves.merge(move, of: url.absoluteString) { result.appliedCount += 1 }
            try subscriptions.followMove(of: url)
        }
    }

    private mutating func applyOwnChanges(in group: Group) throws {
        let pending = ChangeSubject.absent(try atDestination(group.key))
        for var change in group.own where change.field != .movedTo {
            let subject = try resolver.key(for: group.key, field: change.field).map(ChangeSubject.feed) ?? pending
            if isFromOtherApp, change.field == .isSubscribed {
                let previous = try editor.log.latestChange(to: .isSubscribed, of: subject)
                guard previous?.value != change.value else { continue }
                if previous != nil || change.time == nil {
                    change = editor.log.change(.isSubscribed, to: change.value, after: [previous].compactMap { $0 })
                }
            }
            try merge(change, into: subject)
        }
    }

    private mutating func applyEpisodeChanges(in group: Group) throws {
        let keys = group.ofEpisodes.map(\.key)
        let episodes = try resolver.key(for: group.key).map { try resolver.episodes(for: keys, inFeed: $0) } ?? [:]
        let feed = try atDestination(group.key)
        for (key, change) in group.ofEpisodes {
            let episode = episodes[key]
            if episode == nil { result.waitingCount += 1 }
            try merge(change, into: episode?.subject ?? .absent(feed.naming(key)))
        }
        result.matchedEpisodeCount += episodes.count
        result.pendingEpisodeCount += Set(keys).count - episodes.count
    }

    private mutating func merge(_ change: ListenerChange, into subject: ChangeSubject) throws {
        if isFromOtherApp, let previous = try editor.log.latestChange(to: change.field, of: subject) {
            guard change.time != previous.time else { return }
        }
        if try editor.merge(change, into: subject) { result.appliedCount += 1 }
    }

    private func atDestination(_ feed: PortableKey) throws -> PortableKey {
        var key = feed
        key.feedAddress = try feed.feedAddress.map(store.moves.destination)
        return key
    }

    /// Other apps give no order, and other devices need one.
    private func logPosition(of id: FeedID) throws {
        let key = try store.feeds.existingRecord(id: id).key

        try editor.log.set(.feedPosition, to: store.feeds.position(of: key), for: .feed(key))
    }
}
