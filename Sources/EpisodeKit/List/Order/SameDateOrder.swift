import Foundation

/// Puts a feed's episodes that share a date in the order in which to hear them. A season that is released at once has
/// one date, and so has an archive that a host has imported.
///
/// They go by `itunes:episode`, then by a number in their titles, then by the direction in which the feed is sorted.
struct SameDateOrder {
    private let episodes: [EpisodePlace.Facts]
    private let listed: Range<Int>

    init(_ episodes: [EpisodePlace.Facts], listedCount: Int) {
        self.episodes = episodes
        listed = 0..<listedCount
    }

    /// Each episode's rank among those of its date.
    func ranks() -> [Int] {
        // Episodes that have left the feed are its oldest.
        let unlisted = listed.upperBound..<episodes.count
        let oldestFirst = isListedOldestFirst ? Array(unlisted) + listed : Array(episodes.indices.reversed())

        var ranks = [Int](repeating: 0, count: episodes.count)
        for var group in Dictionary(grouping: oldestFirst, by: { episodes[$0].date }).values where group.count > 1 {
            reorder(&group) { TitleNumbers(episodes[$0].title).map { (series: $0.series, numbers: $0.numbers) } }
            reorder(&group) { index in episodes[index].number.map { ("", [episodes[index].season ?? 0, $0]) } }
            for (rank, index) in group.enumerated() { ranks[index] = rank }
        }
        return ranks
    }

    /// Most feeds have their newest episode first, so that is assumed unless their dates or numbers mostly rise.
    private var isListedOldestFirst: Bool {
        let listed = episodes[listed]
        var trend = Self.trend(of: listed.compactMap(\.date))
        if trend == 0 { trend = Self.trend(of: listed.compactMap(\.number)) }
        if trend == 0 { trend = Self.trend(of: listed.compactMap { TitleNumbers($0.title)?.numbers.first }) }
        return trend > 0
    }

    /// How many more steps go up than down.
    private static func trend(of values: [some Comparable]) -> Int {
        let steps = zip(values, values.dropFirst())
        return steps.count { $0 < $1 } - steps.count { $0 > $1 }
    }

    /// Sorts the numbered episodes of each series among the positions that they hold. The others stay where they are.
    private func reorder(_ group: inout [Int], by numbering: (Int) -> (series: String, numbers: [Int])?) {
        let numberings = group.map(numbering)
        let before = group
        let numbers = numberings.map { $0?.numbers ?? [] }
        let positionsBySeries = Dictionary(grouping: group.indices) { numberings[$0]?.series }
        for (series, positions) in positionsBySeries where series != nil {
            let sorted = positions.sorted { numbers[$0].lexicographicallyPrecedes(numbers[$1]) }
            for (position, source) in zip(positions, sorted) { group[position] = before[source] }
        }
    }
}
