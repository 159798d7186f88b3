import Foundation

/// An order of episodes. Those without a date come last.
///
/// A feed's episodes with the same date go by their numbers, or else by the direction in which the feed is sorted.
/// Those of different feeds keep the order of their feeds.
public struct EpisodeOrder: Sendable, Hashable, Codable {
    /// What is encoded and stored, so it never changes.
    package let name: String

    package init(name: String) { self.name = name }

    /// By date, the latest at the top.
    public static let newestFirst = EpisodeOrder(name: "newest")
    /// By date, the earliest at the top.
    public static let oldestFirst = EpisodeOrder(name: "oldest")
    /// As the show asks: a serial from its start, and any other show newest first. A serial goes by season and number,
    /// and its trailers and unnumbered episodes fall in by date.
    public static let show = EpisodeOrder(name: "show")
    /// By when they were last heard, the latest at the top. The others follow, newest first.
    public static let recentlyHeard = EpisodeOrder(name: "heard")
    /// As in the queue that an index is asked for. Sorting a list by it changes nothing.
    public static let queue = EpisodeOrder(name: "queue")

    /// Decodes a name such as `newest`. An order of a later release sorts newest first.
    public init(from decoder: any Decoder) throws { name = try String(from: decoder) }

    /// Encodes the order's name.
    public func encode(to encoder: any Encoder) throws { try name.encode(to: encoder) }

    func sorted(_ rows: [EpisodeList.Row]) -> [EpisodeList.Row] {
        if self == .queue { return rows }
        if self == .recentlyHeard {
            // Rows have the time only to the second, so those of one second stay in their order.
            let heard = rows.filter { $0.lastHeardAt != nil }.sorted {
                $0.lastHeardAt ?? .distantPast > $1.lastHeardAt ?? .distantPast
            }
            return heard + Self.newestFirst.sorted(rows.filter { $0.lastHeardAt == nil })
        }
        let isSerial = self == .show && rows.allSatisfy { $0.feed.showType == .serial }
        let direction = isSerial || self == .oldestFirst ? 1 : -1
        var firstRows: [FeedAndDate: Int] = [:]
        let keys = zip(rows.indices, Self.places(of: rows)).map { index, place in
            let group = FeedAndDate(feed: rows[index].feed.id, date: rows[index].episode.publishedAt)
            if firstRows[group] == nil { firstRows[group] = index }
            return SortKey(
                serialPosition: isSerial ? place.serialPosition : nil,
                time: group.date.map { $0.timeIntervalSinceReferenceDate * Double(direction) } ?? .infinity,
                feedOrder: firstRows[group, default: index], tieRank: place.tieRank * direction)
        }
        // Rows are large, so their indexes are sorted and each row is moved once.
        let sortedIndexes = rows.indices.sorted { keys[$0] < keys[$1] }
        return sortedIndexes.map { rows[$0] }
    }

    /// A row from an index brings its place. Any other's is worked out from its whole feed, so that it does not depend
    /// on which rows are listed; failing that, from the rows.
    private static func places(of rows: [EpisodeList.Row]) -> [EpisodePlace] {
        var places = rows.map { $0.place ?? EpisodePlace() }
        for indexes in Dictionary(grouping: rows.indices, by: { rows[$0].feed.id }).values {
            guard indexes.contains(where: { rows[$0].place == nil }) else { continue }
            let feed = rows[indexes[0]].feed
            let positions = Dictionary(zip(feed.episodes.map(\.id), 0...)) { first, _ in first }
            let inFeed = indexes.compactMap { positions[rows[$0].id] }
            let usesFeed = inFeed.count == indexes.count

            var facts =
                usesFeed
                ? feed.episodes.map(EpisodePlace.Facts.init) : indexes.map { EpisodePlace.Facts(rows[$0].episode) }
            let factIndexes = usesFeed ? inFeed : Array(indexes.indices)
            // A program may have changed a row's episode.
            for (row, fact) in zip(indexes, factIndexes) { facts[fact] = EpisodePlace.Facts(rows[row].episode) }
            let found = EpisodePlace.places(of: facts, listedCount: facts.count, isSerial: feed.showType == .serial)
            for (row, fact) in zip(indexes, factIndexes) { places[row] = found[fact] }
        }
        return places
    }

    private struct FeedAndDate: Hashable {
        let feed: FeedID
        let date: Date?
    }

    /// Smaller keys come first.
    private struct SortKey: Comparable {
        let serialPosition: SerialPosition?
        let time: TimeInterval
        let feedOrder: Int
        let tieRank: Int

        static func < (left: SortKey, right: SortKey) -> Bool {
            if let first = left.serialPosition, let second = right.serialPosition, first != second {
                return first < second
            }
            return (left.time, left.feedOrder, left.tieRank) < (right.time, right.feedOrder, right.tieRank)
        }
    }
}
