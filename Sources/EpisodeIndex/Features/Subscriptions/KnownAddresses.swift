import EpisodeBase
import EpisodeHTTP
import Foundation

/// Every web address that some feeds have, have had, or give for themselves.
package struct KnownAddresses: Sendable {
    package struct Entry: Sendable {
        package let url: URL
        /// Nil also for those in an app's own store.
        package let credentials: Credentials?
    }

    package let entries: [Entry]
    /// The moment at which they were read.
    package let position: LibraryActivity.Position

    /// - Parameter start: Only the feeds that have changed since then are read. Nil reads all.
    init(since start: LibraryActivity.Position?, in store: Store) throws {
        position = try LibraryActivity.Position(of: store)
        let locations = try Self.records(changedSince: start, in: store).flatMap {
            try Self.locations(of: $0, in: store)
        }
        entries = locations.map { Entry(url: $0.url, credentials: $0.access?.knownCredentials) }
    }

    private static func records(changedSince start: LibraryActivity.Position?, in store: Store) throws -> [FeedRecord] {
        guard let start else { return try store.feeds.records() }
        let changes = try store.revisions.changes(since: start.revision)
        let keys = Set(changes.filter { [.subscriptions, .header, .status].contains($0.topic) }.map(\.feed))
        return try keys.compactMap(store.feeds.record(key:))
    }

    private static func locations(of record: FeedRecord, in store: Store) throws -> [FeedLocation] {
        let feed = record.feed
        let others = [record.validators.url, record.pendingMove?.url, feed.selfURL, feed.newFeedURL, feed.nextPageURL]
        let urls = try store.feeds.formerSources(of: record.key) + others.compactMap { $0 }
        var locations = urls.filter(\.isWebAddress).map { FeedLocation.canonical($0) }
        if let own = record.location, own.url.isWebAddress { locations.append(own) }
        return locations
    }
}
