import Foundation

extension EpisodeList {
    /// A header and its rows.
    public struct Section: Sendable, Equatable, Identifiable {
        /// Identifies a section within a list, and across versions of that list.
        public struct ID: RawRepresentable, Sendable, Hashable, Codable {
            /// The ID as text.
            public var rawValue: String
            /// Makes an ID from its text.
            public init(rawValue: String) { self.rawValue = rawValue }
        }

        /// Unique within its list.
        public var id: ID
        /// The text of the header, if any.
        public var title: String?
        /// The rows in order.
        public var rows: [Row]
        var sharedFeed: SharedFeed?

        /// The feed that the section stands for; nil when it may mix feeds.
        public var feed: PodcastFeed? { sharedFeed?.feed }

        /// Makes a section of any rows.
        public init(id: ID, title: String? = nil, rows: [Row]) {
            self.id = id
            self.title = title
            self.rows = rows
        }

        package init(feed: SharedFeed, rows: [Row]) {
            self.init(
                id: ID(rawValue: feed.feed.id.rawValue), title: feed.feed.title.isEmpty ? nil : feed.feed.title,
                rows: rows)
            sharedFeed = feed
        }
    }

    /// An episode, with what a cell needs to show it.
    public struct Row: Sendable, Equatable, Identifiable {
        /// The episode.
        public var episode: PodcastEpisode
        /// The listener's state; nil unless the row came from an index.
        public var state: PlaybackState?
        /// Whether the episode has left its feed, and only an index remembers it.
        public var isWithdrawn = false
        /// For a search result, the text that matched.
        public var snippet: SearchSnippet?
        let sharedFeed: SharedFeed

        /// Makes a row.
        public init(episode: PodcastEpisode, feed: PodcastFeed, state: PlaybackState? = nil) {
            self.init(episode: episode, feed: SharedFeed(feed))
            self.state = state
        }

        package init(episode: PodcastEpisode, feed: SharedFeed) {
            self.episode = episode
            sharedFeed = feed
        }

        /// The episode's ID.
        public var id: EpisodeID { episode.id }
        /// The episode's feed. In a list from an index, its `episodes` are not loaded.
        public var feed: PodcastFeed { sharedFeed.feed }
        /// The episode's image, else its feed's.
        public var artworkURL: URL? { episode.iTunesImageURL ?? sharedFeed.feed.iTunesImageURL }
    }
}

/// The part of an episode's text that a search matched.
public struct SearchSnippet: Sendable, Hashable, Codable {
    /// Plain text on one line.
    public var text: String
    private var matches: [[Int]]

    /// Where the words that were searched for stand in ``text``.
    public var highlights: [Range<String.Index>] {
        matches.compactMap { $0.count == 2 ? Range(NSRange(location: $0[0], length: $0[1]), in: text) : nil }
    }

    /// Makes a snippet.
    public init(text: String, highlights: [Range<String.Index>] = []) {
        self.text = text
        matches = highlights.map { NSRange($0, in: text) }.map { [$0.location, $0.length] }
    }

    private enum CodingKeys: String, CodingKey {
        case text
        case matches = "highlights"
    }
}

/// One copy of a feed for all its rows. Two are equal when all but their episodes is, which the rows compare.
package final class SharedFeed: Sendable, Equatable {
    package let feed: PodcastFeed

    package init(_ feed: PodcastFeed) { self.feed = feed }

    package static func == (left: SharedFeed, right: SharedFeed) -> Bool {
        left === right || left.feed.withoutEpisodes == right.feed.withoutEpisodes
    }
}

extension PodcastFeed {
    package var withoutEpisodes: PodcastFeed {
        var feed = self
        feed.episodes = []
        return feed
    }
}
