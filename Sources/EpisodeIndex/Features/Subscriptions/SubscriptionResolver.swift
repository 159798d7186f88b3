import EpisodeKit

/// Finds the subscriptions that are the same show as a feed, going by their episodes.
struct Lookalikes {
    /// Comparing episodes is slow, so only this many namesakes, and as many failing feeds, are compared.
    private static let mostCandidates = 8

    let db: Connection

    /// Among the feeds of the same name.
    func namesakes(of feed: PodcastFeed) throws -> [FeedRecord] {
        try db.feeds.namesakes(of: feed, limit: Self.mostCandidates).filter { try isSameShow($0, as: feed) }
    }

    /// Among the feeds whose last refresh failed, for a show that took a new name with its new address.
    func failingFeeds(like feed: PodcastFeed) throws -> [FeedRecord] {
        try db.feeds.failingRecords(limit: Self.mostCandidates)
            .filter { try !$0.feed.hasSameName(as: feed) && isSameShow($0, as: feed) }
    }

    func isSameShow(_ record: FeedRecord, as feed: PodcastFeed) throws -> Bool {
        // A feed that was already down when it was imported has only the episodes that marks wait for.
        let isUnread = try record.refreshedAt == nil && db.episodes.count(inFeed: record.key) == 0
        let known =
            try isUnread ? db.waitingChanges.episodes(ofFeed: record.key) : db.episodes.currentClues(ofFeed: record.key)
        let overlap = EpisodeOverlap(old: known, new: feed.clues)
        return overlap.isSameShow(hasSameName: record.feed.hasSameName(as: feed))
    }
}

extension PodcastFeed {
    func hasSameName(as other: PodcastFeed) -> Bool {
        title.lowercased() == other.title.lowercased() || (portableGUID != nil && portableGUID == other.portableGUID)
    }
}
