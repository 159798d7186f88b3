import Foundation

/// Those of the likeliest pairs that ``PublisherChange`` may learn from.
///
/// New episodes that reuse old names, or have an old one's duration by chance, would look like a change to the whole
/// feed. Such episodes are dated after all known ones, so a pair that is must be part of a clear pattern.
struct CrediblePairs {
    /// One pair is no pattern.
    static let fewestForPattern = 2

    /// Empty if there are too few to learn from.
    private(set) var pairs: [Comparison] = []
    /// Whether the incoming dates are all nearly the same, as after an import.
    private(set) var haveBunchedDates = false

    /// - Parameter possibleCount: How many pairs there could have been.
    init(among likely: [Comparison], possibleCount: Int, in index: ClueIndex) {
        let isBunched = Self.areDatesBunched(in: likely, index: index)
        let credible = isBunched ? Self.credibleWithoutDates(likely) : Self.credible(likely, of: possibleCount)
        // A few episodes are repeats, or have the same duration by chance.
        let fewest = credible.allSatisfy(\.title.isSame) ? Self.fewestForPattern : 2 * Self.fewestForPattern
        guard credible.count >= max(fewest, possibleCount / 4) else { return }
        pairs = credible
        haveBunchedDates = isBunched
    }

    private static func credible(_ likely: [Comparison], of possibleCount: Int) -> [Comparison] {
        let early = likely.filter { !isLate($0) }.filter(isCredibleWhenEarly)
        let late = likely.filter(isLate).filter(isCredibleWhenLate)
        let delays = late.compactMap(\.delay).sorted()
        guard (early.count + late.count) * 2 > possibleCount, !delays.isEmpty else { return early }

        let median = delays[delays.count / 2]
        let regular = late.filter { $0.isSure || abs(($0.delay ?? 0) - median) <= 3600 }
        let haveMostMovedAlike = regular.count * 2 > possibleCount
        if haveMostMovedAlike { return early + regular }
        let surelyOld = late.filter { $0.isSure && !$0.isAfterAllKnown }
        return early + surelyOld
    }

    /// Whether the pair's dates are what a new episode would have, or too far apart for any clock.
    private static func isLate(_ pair: Comparison) -> Bool {
        pair.isAfterAllKnown || abs(pair.delay ?? 0) > PublisherChange.longestClockShift
    }

    private static func isCredibleWhenEarly(_ pair: Comparison) -> Bool {
        if pair.delay == nil { return pair.title.isSame || pair.audio.isAlike || pair.media == .unique }
        // Another show may have the same "Episode 1" in the same week.
        return pair.audio != .different || pair.delay == 0 || pair.guid == .unique || pair.media == .unique
    }

    private static func isCredibleWhenLate(_ pair: Comparison) -> Bool {
        let isOnlyShifted =
            abs(pair.delay ?? 0) <= PublisherChange.longestZoneShift && pair.title == .unique && !pair.audio.isChanged
        let hasSameNames = pair.guid == .unique && pair.title == .unique && !pair.isAfterAllKnown
        return pair.isSure || isOnlyShifted || hasSameNames || (pair.audio.isAlike && pair.title.isSame)
    }

    /// A new season that comes out at once has bunched dates too, and its titles may be the last one's. Adverts, unlike
    /// new episodes, change all durations in one direction.
    private static func credibleWithoutDates(_ likely: [Comparison]) -> [Comparison] {
        let credible = likely.filter { $0.title.isSame || $0.audio.isAlike }
        let restsOnNumbers = credible.mostly { $0.hasOnlyNumberedTitles && !$0.audio.isAlike && $0.media != .unique }
        guard restsOnNumbers, !credible.mostly(\.hasSameRealGUID) else { return credible }
        let changes = credible.filter { $0.audio != .different }.compactMap(\.durationChange)
        let countInOneDirection = max(changes.count { $0 >= 0 }, changes.count { $0 <= 0 })
        return countInOneDirection * 10 >= credible.count * 9 ? credible : []
    }

    private static func areDatesBunched(in likely: [Comparison], index: ClueIndex) -> Bool {
        let dated = likely.filter { $0.delay != nil }
        guard dated.count >= fewestForPattern, !dated.mostly({ $0.audio == .different }) else { return false }
        let oldSpread = dated.compactMap { index.stored[$0.storedIndex].time }.sorted().middleRange.width
        let newSpread = dated.compactMap { index.incoming[$0.incomingIndex].time }.sorted().middleRange.width
        // Some feeds date every item to the moment of the request.
        if max(oldSpread, newSpread) < 60, dated.mostly({ $0.delay != 0 && $0.hasSameRealGUID && $0.title == .unique })
        {
            return true
        }
        let isTighterThanSchedule = newSpread * 10 < index.meanStoredGap * Double(dated.count - 1)
        // Rounding to midnight also bunches the dates of a feed that spans a day, but moves none far.
        let hasMovedFar = dated.contains { abs($0.delay ?? 0) > 86_400 }
        return newSpread * 20 < oldSpread && isTighterThanSchedule && hasMovedFar
    }
}

extension [Comparison] {
    func mostly(_ holds: (Comparison) -> Bool) -> Bool { count(where: holds) * 2 > count }
}
