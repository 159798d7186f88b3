import Foundation

/// A unique number that orders episodes by date. As the search tables' row ID, it lets a search look at the
/// newest matches first.
typealias TimeKey = Int64

/// Gives out time keys.
///
/// Each second has 256 keys, and more episodes than that spill into the seconds before. Undated episodes have a range
/// below all dates, in the order in which they were first seen.
enum TimeKeys {
    private static let lowestDated: TimeKey = -(1 << 55)
    static let lowestUndated: TimeKey = -(1 << 56)

    private static let keysPerSecond: TimeKey = 256
    /// About 300,000 years, which keeps every dated key above ``lowestDated``.
    private static let farthestSeconds = 1e13

    /// The last key of the date's second.
    private static func highest(for date: Date) -> TimeKey {
        let seconds = date.timeIntervalSince1970
        let bounded = seconds.isNaN ? 0 : min(max(seconds, -farthestSeconds), farthestSeconds)
        return (TimeKey(bounded.rounded(.down)) + 1) * keysPerSecond - 1
    }

    /// The second that a key belongs to, unless it has spilled; nil for an undated episode's.
    static func date(of key: TimeKey) -> Date? {
        guard key >= lowestDated else { return nil }
        return Date(timeIntervalSince1970: (Double(key) / Double(keysPerSecond)).rounded(.down))
    }

    /// Free keys for episodes in document order. Of two episodes with the same date, the one that arrives later gets the
    /// higher key; if they arrive together, the earlier in the document does.
    static func allocate(for dates: [Date?], in store: Store) throws -> [TimeKey] {
        var keys = [TimeKey](repeating: 0, count: dates.count)
        let indexesBySecond = Dictionary(grouping: dates.indices) { dates[$0].map(highest) }

        // The keys given out so far are not in the table yet, so each has to be below the one before.
        var ceiling = TimeKey.max
        for endOfSecond in indexesBySecond.keys.compactMap({ $0 }).sorted(by: >) {
            let indexes = indexesBySecond[endOfSecond] ?? []
            let beforeSecond = endOfSecond - keysPerSecond
            let highestTaken = try highestKey(in: beforeSecond + 1...endOfSecond, in: store) ?? beforeSecond
            ceiling = min(ceiling, endOfSecond, highestTaken + TimeKey(indexes.count))
            for index in indexes {
                keys[index] = try ceiling > highestTaken ? ceiling : highestFreeKey(atMost: ceiling, in: store)
                ceiling = keys[index] - 1
            }
        }

        var lastUndated = try highestKey(in: lowestUndated...lowestDated - 1, in: store) ?? lowestUndated
        for index in (indexesBySecond[nil] ?? []).reversed() {
            lastUndated += 1
            keys[index] = lastUndated
        }
        return keys
    }

    private static func highestKey(in range: ClosedRange<TimeKey>, in store: Store) throws -> TimeKey? {
        try store.db.value(
            "SELECT max(time_key) FROM search_rows WHERE time_key BETWEEN \(range.lowerBound) AND \(range.upperBound)")
    }

    private static func highestFreeKey(atMost limit: TimeKey, in store: Store) throws -> TimeKey {
        var key = limit
        try store.db.scan("SELECT time_key FROM search_rows WHERE time_key <= \(limit) ORDER BY time_key DESC") { row in
            let isTaken = row["time_key"] == key
            if isTaken { key -= 1 }
            return isTaken
        }
        return key
    }
}
