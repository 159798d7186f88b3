import Foundation

/// The season and number by which an episode of a serial is sorted, before its date.
///
/// An episode without a number takes those of the furthest numbered one that was out before it. So it falls in by
/// date, while numbered episodes keep their order even if their dates do not. With neither, it comes last.
package struct SerialPosition: Sendable, Hashable, Comparable {
    private static let beforeAll = Int.min

    package let season: Int
    package let number: Int

    package init(season: Int, number: Int) {
        self.season = season
        self.number = number
    }

    package static func < (left: SerialPosition, right: SerialPosition) -> Bool {
        (left.season, left.number) < (right.season, right.number)
    }

    static func positions(of episodes: [EpisodePlace.Facts], tieRanks: [Int]) -> [SerialPosition] {
        // Where no numbered episode has a season, the numbers run through the show, and a season says nothing.
        let numbered = episodes.filter { $0.number != nil }
        let hasNumbersOnly = !numbered.isEmpty && numbered.allSatisfy { $0.season == nil }
        // Of episodes that come out together, a trailer is the first.
        let arrivals = episodes.indices.map {
            (episodes[$0].date ?? .distantFuture, episodes[$0].isTrailer ? -1 : tieRanks[$0])
        }
        let byDate = episodes.indices.sorted { arrivals[$0] < arrivals[$1] }
        var positions = [SerialPosition](repeating: SerialPosition(season: 0, number: 0), count: episodes.count)
        var furthest = SerialPosition(season: beforeAll, number: beforeAll)
        var furthestNumbers: [Int: Int] = [:]
        for index in byDate {
            let episode = episodes[index]
            let season = hasNumbersOnly ? 0 : episode.season
            if episode.date == nil, episode.number == nil {
                // It comes last in its season, or else last of all.
                let ownSeason = hasNumbersOnly ? nil : season
                positions[index] = SerialPosition(season: ownSeason ?? .max, number: .max)
            } else if let season {
                let furthestNumber = furthestNumbers[season, default: beforeAll]
                positions[index] = SerialPosition(season: season, number: episode.number ?? furthestNumber)
                furthestNumbers[season] = max(furthestNumber, positions[index].number)
                furthest = max(furthest, positions[index])
            } else {
                positions[index] = furthest
            }
        }
        return positions
    }
}
