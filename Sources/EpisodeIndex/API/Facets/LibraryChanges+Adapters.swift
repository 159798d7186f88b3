import EpisodeHTTP
import EpisodeKit
import Foundation

/// A feed on the web, with every address that a sync server may know it by.
package struct WebSubscription: Sendable {
    package let id: FeedID
    package let source: URL
    package let formerSources: [URL]
    package let subscribedAt: Date?
}

// What an adapter needs for a server that keeps less than changes have, such as no titles, or only whole seconds.
extension LibraryChanges {
    /// Every change to some fields.
    package func all(of fields: [ListenerField]) async throws -> [LibraryChange] {
        try await database.read { db in
            var exporter = ChangeExporter(db: db)
            let names = fields.map { field -> SQL in "\(field)" }.joined(separator: ", ")
            return try exporter.changes(where: "field IN (\(names))").map(\.change)
        }
    }

    package func webSubscriptions() async throws -> [WebSubscription] {
        try await database.read { db in
            let log = try ChangeLog(db: db)
            return try db.feeds.records().compactMap { record in
                guard let source = record.source, source.isWebAddress else { return nil }
                return WebSubscription(
                    id: record.feed.id, source: source,
                    formerSources: try db.values("SELECT source FROM former_sources WHERE feed = \(record.key)"),
                    subscribedAt: try log.latestChange(to: .isSubscribed, of: .feed(record.key))?.time)
            }
        }
    }

    /// Of the feeds that have been unsubscribed from, former ones too.
    package func removedAddresses() async throws -> [URL] {
        try await database.read { db in
            let removed = try db.waitingChanges.subscriptions().filter { $0.change.value == false.sqlValue }
            return try removed.compactMap(\.key.webAddress).flatMap { url in
                try [url] + MoveLog(db: db).origins(of: url.absoluteString)
            }
        }
    }

    /// Subscribes or unsubscribes as of now, without fetching or deleting any mark.
    package func setSubscribed(_ isSubscribed: Bool, at urls: [URL]) async throws -> AppliedChanges {
        let changes = urls.map {
            LibraryChange(
                .isSubscribed, .flag(isSubscribed), of: PortableKey(feedAddress: $0.absoluteString), at: nil, device: ""
            )
        }
        return try await database.write { try ChangeApplier(db: $0, isFromOtherApp: true).apply(changes) }
    }

    /// The library's own key for each of these that names one of its episodes.
    package func ownKeys(for keys: Set<PortableKey>) async throws -> [PortableKey: PortableKey] {
        try await database.read { db in
            var ownKeys: [PortableKey: PortableKey] = [:]
            for (feed, keys) in Dictionary(grouping: keys, by: \.feed) {
                guard let record = try db.feeds.key(for: feed).flatMap(db.feeds.record(key:)) else { continue }
                let ownFeed = try db.feeds.portableKey(of: record)
                for (key, episode) in try db.episodes.summaries(for: keys.compactMap(\.episode), inFeed: record.key) {
                    ownKeys[feed.naming(key)] = ownFeed.naming(PortableKey.Episode(episode.clues))
                }
            }
            return ownKeys
        }
    }

    /// Dates fields no earlier than these changes, whatever values they have by now. What the listener does next then
    /// beats a server's copy with such a time.
    package func postdate(toTimesOf changes: [LibraryChange]) async throws {
        try await database.write { db in
            let log = try ChangeLog(db: db)
            for (feed, changes) in Dictionary(grouping: changes, by: \.key.feed) {
                guard let key = try db.feeds.key(for: feed) else { continue }
                let episodes = try db.episodes.summaries(for: changes.compactMap(\.key.episode), inFeed: key)
                for change in changes {
                    guard let subject = change.key.episode.flatMap({ episodes[$0]?.subject }),
                        var stored = try log.latestChange(to: ListenerField(rawValue: change.field), of: subject)
                    else { continue }
                    stored.time = change.time
                    try log.merge(stored, into: subject)
                }
            }
        }
    }

    /// What an adapter has stored in this file. It does not travel.
    package func adapterState<State: Decodable & Sendable>(named name: String) async throws -> State? {
        try await database.read { State(storedJSON: try $0.settings.value(named: name)) }
    }

    package func setAdapterState(_ state: some Encodable, named name: String) async throws {
        let json = try state.storedJSON()
        try await database.write { try $0.settings.set(json, named: name) }
    }
}

extension PodcastLibrary {
    /// As ``fetchUnread(_:addedIDs:progress:)``, for the feeds that the library still has.
    package func fetchUnread(among ids: [FeedID], addedIDs: [FeedID], progress: RefreshProgress.Handler?) async throws
        -> RefreshReport
    {
        let unread = try await database.read {
            try ids.compactMap($0.feeds.record(id:)).filter { $0.refreshedAt == nil }
        }
        return try await fetchUnread(unread, addedIDs: addedIDs, progress: progress)
    }
}

extension URL {
    /// A feed's web address from another device or app, as the library spells it, and without any password.
    package init?(portableAddress text: String) {
        guard let location = FeedLocation(portableAddress: text, allowingFiles: false) else { return nil }
        self = location.url
    }
}
