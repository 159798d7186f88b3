import Foundation

/// How the episodes at two addresses relate, by the same evidence that a refresh goes by.
struct EpisodeOverlap {
    /// So many episodes in common are no accident between two feeds of one name.
    private static let enoughForNamesake = 3

    private let old: [EpisodeClues]
    private let new: [EpisodeClues]
    private let matches: [Int?]
    private let lost: [EpisodeClues]

    init(old: [EpisodeClues], new: [EpisodeClues]) {
        self.old = old
        self.new = new
        matches = EpisodeMatcher.match(new, to: old.map { KnownEpisode(clues: $0) }, isWholeFeed: true)
        // A new host may well drop an item that the old one listed twice.
        let kept = Set(matches.compactMap { $0.map { old[$0].content } })
        lost = old.filter { !kept.contains($0.content) }
    }

    /// How many episodes the two surely have in common.
    var commonCount: Int {
        zip(new, matches).count { episode, match in match.map { episode.sharesSubstance(with: old[$0]) } ?? false }
    }

    /// Whether the new address has every episode of the old.
    var keepsAll: Bool { lost.isEmpty }

    /// As ``keepsAll``, but the oldest episodes may have made room for as many new ones, as in any refresh.
    var keepsAllButOldest: Bool {
        guard !keepsAll else { return true }
        guard new.count >= old.count, let oldestKept = matches.compactMap({ $0.flatMap { old[$0].published } }).min()
        else {
            return false
        }
        return lost.allSatisfy { ($0.published ?? .distantFuture) < oldestKept }
    }

    /// The indexes of the episodes that only the new address has, and that came out after all of the old one's.
    var laterIndexes: [Int] {
        let newestOld = old.compactMap(\.published).max() ?? .distantFuture
        return new.indices.filter { matches[$0] == nil && (new[$0].published ?? .distantPast) > newestOld }
    }

    /// - Parameter hasSameName: Whether the feeds have one title or `podcast:guid`. If not, they must be nearly the same,
    ///   since a network's feed also has all the episodes of its shows.
    func isSameShow(hasSameName: Bool) -> Bool {
        guard hasSameName else { return commonCount * 2 > max(old.count, new.count) }
        return commonCount >= Self.enoughForNamesake || commonCount * 2 > min(old.count, new.count)
    }
}
