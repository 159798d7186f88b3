import Foundation

/// An immutable list of episodes in sections. Swap in a whole new list to change what is shown, so that counts and
/// rows can never disagree.
///
/// The IDs of its sections and of its rows are unique, as a diffable data source needs them to be.
public struct EpisodeList: EpisodeDataSource, Sendable, Equatable {
    /// The sections in order.
    public let sections: [Section]
    private let places: [EpisodeID: (section: Int, row: Int)]

    /// Makes a section for each feed, with its episodes in the feed's order.
    public init(feeds: [PodcastFeed] = []) {
        var taken: Set<FeedID> = []
        var repeats: [FeedID: Int] = [:]
        self.init(
            sections: feeds.map { feed in
                var feed = feed
                let id = feed.id
                while !taken.insert(feed.id).inserted {
                    repeats[id, default: 0] += 1
                    feed.id = id.variant(repeats[id, default: 0])
                }
                let shared = SharedFeed(feed)
                return Section(feed: shared, rows: feed.episodes.map { Row(episode: $0, feed: shared) })
            })
    }

    /// Makes a list of any sections. A section or an episode whose ID is already taken gets another.
    public init(sections: [Section]) {
        var sections = sections
        var places = [EpisodeID: (section: Int, row: Int)](minimumCapacity: sections.reduce(0) { $0 + $1.rows.count })
        var sectionIDs: Set<Section.ID> = []
        var repeats: [EpisodeID: Int] = [:]
        for section in sections.indices {
            while !sectionIDs.insert(sections[section].id).inserted { sections[section].id.rawValue += "/\(section)" }
            for row in sections[section].rows.indices {
                let wanted = sections[section].rows[row].id
                var id = wanted
                while places[id] != nil {
                    repeats[wanted, default: 0] += 1
                    id = wanted.variant(repeats[wanted, default: 0])
                }
                if id != wanted { sections[section].rows[row].episode.id = id }
                places[id] = (section, row)
            }
        }
        self.sections = sections
        self.places = places
    }

    /// Every row, section after section.
    public var rows: [Row] { sections.flatMap(\.rows) }

    /// How many rows there are in all.
    public var rowCount: Int { places.count }

    /// The feeds of the sections and rows, each once, in order of appearance.
    public var feeds: [PodcastFeed] { sharedFeeds.map(\.feed) }

    /// The row at an index path, or nil if there is none.
    public func row(at indexPath: IndexPath) -> Row? {
        guard indexPath.count == 2, (0..<numberOfRows(inSection: indexPath[0])).contains(indexPath[1]) else {
            return nil
        }
        return sections[indexPath[0]].rows[indexPath[1]]
    }

    /// An episode's row, or nil if it is not in the list.
    public func row(for id: EpisodeID) -> Row? { places[id].map { sections[$0.section].rows[$0.row] } }

    /// How many sections there are.
    public var numberOfSections: Int { sections.count }

    /// How many rows a section has; zero for a section that does not exist.
    public func numberOfRows(inSection section: Int) -> Int {
        sections.indices.contains(section) ? sections[section].rows.count : 0
    }

    /// The text above a section, if it has any.
    public func titleForHeader(inSection section: Int) -> String? {
        sections.indices.contains(section) ? sections[section].title : nil
    }

    /// The episode in a row, which must exist.
    public func episode(at indexPath: IndexPath) -> PodcastEpisode { existingRow(at: indexPath).episode }

    /// The feed of the episode in a row, which must exist.
    public func feed(at indexPath: IndexPath) -> PodcastFeed { existingRow(at: indexPath).feed }

    /// The episode's image, else its feed's.
    public func artworkURL(at indexPath: IndexPath) -> URL? { row(at: indexPath)?.artworkURL }

    /// The listener's state for a row; nil unless the list came from an index.
    public func state(at indexPath: IndexPath) -> PlaybackState? { row(at: indexPath)?.state }

    /// Where an episode is, if it is in the list.
    public func indexPath(for id: EpisodeID) -> IndexPath? {
        places[id].map { IndexPath(indexes: [$0.section, $0.row]) }
    }

    /// Whether the sections and rows are the same.
    public static func == (left: EpisodeList, right: EpisodeList) -> Bool { left.sections == right.sections }

    var sharedFeeds: [SharedFeed] {
        var seen: Set<FeedID> = []
        return sections.flatMap { ($0.sharedFeed.map { [$0] } ?? []) + $0.rows.map(\.sharedFeed) }
            .filter { seen.insert($0.feed.id).inserted }
    }

    private func existingRow(at indexPath: IndexPath) -> Row {
        guard let row = row(at: indexPath) else { preconditionFailure("The list has no row at \(indexPath).") }
        return row
    }
}
