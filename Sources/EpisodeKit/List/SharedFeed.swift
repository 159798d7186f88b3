/// One copy of a feed, shared by all its rows. Equality ignores the feed's episodes, since the rows compare those.
package final class SharedFeed: Sendable, Equatable {
    package let feed: PodcastFeed

    package init(_ feed: PodcastFeed) { self.feed = feed }

    package static func == (left: SharedFeed, right: SharedFeed) -> Bool {
        left === right || left.feed.withoutEpisodes == right.feed.withoutEpisodes
    }

    /// Many hosts give a feed new dates at every request, and that must not redraw all its rows.
    func equalsIgnoringDates(_ other: SharedFeed) -> Bool {
        if self === other { return true }
        var redated = feed.withoutEpisodes
        redated.publishedAt = other.feed.publishedAt
        redated.updatedAt = other.feed.updatedAt
        return redated == other.feed.withoutEpisodes
    }
}

extension PodcastFeed {
    package var withoutEpisodes: PodcastFeed {
        var feed = self
        feed.episodes = []
        return feed
    }
}
