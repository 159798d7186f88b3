import EpisodeHTTP
import EpisodeKit
import Foundation

extension PodcastLibrary {
    /// The secrets of the feeds that have changed since a position, or without one of all; and the present position.
    package func feedSecrets(since start: LibraryActivity.Position?) async throws -> (
        [FeedSecret], LibraryActivity.Position
    ) {
        try await database.read { db in
            let position = try LibraryActivity.Position(of: db)
            guard let start else { return (try db.feeds.records().flatMap(db.feeds.secrets), position) }
            guard position.revision != start.revision else { return ([], position) }
            let changes = try db.revisions.changes(since: start.revision)
            let keys = Set(changes.filter { [.subscriptions, .header, .status].contains($0.topic) }.map(\.feed))
            return (try keys.compactMap(db.feeds.record(key:)).flatMap(db.feeds.secrets), position)
        }
    }
}

extension FeedTable {
    /// Those of every address that the feed has had, or gives for itself.
    fileprivate func secrets(of record: FeedRecord) throws -> [FeedSecret] {
        let former: [URL] = try db.values("SELECT source FROM former_sources WHERE feed = \(record.key)")
        let feed = record.feed
        let others = [record.validators.url, record.pendingMove?.url, feed.selfURL, feed.newFeedURL, feed.nextPageURL]
        let locations = (former + others.compactMap { $0 }).filter(\.isWebAddress).map { FeedLocation.canonical($0) }
        return (locations + [record.location].compactMap { $0 }).filter(\.url.isWebAddress).flatMap(\.secrets)
    }
}
