import Foundation

/// A time key is a unique number that orders episodes by date. One index on it serves the timeline and paging, and
/// as the search tables' row ID it lets a search look at the newest matches first.
///
/// Each second has 256 keys; more episodes than that spill into the seconds before. Undated episodes have a range
/// below all dates, in the order in which they were first seen.
enum TimeKeys {
    private static let undated = -(1 << 56)..<(-(1 << 55))

    static func highest(for date: Date) -> Int {
        let seconds = date.timeIntervalSince1970
        return Int(seconds.isNaN ? 0 : min(max(seconds, -1e13), 1e13).rounded(.down)) << 8 | 255
    }

    /// No episode from `date` on has a lower key, however far it has spilled.
    static func lowest(for date: Date) -> Int { highest(for: date) - 1 << 26 }

    static let lowestDated = undated.upperBound

    /// Free keys for episodes in document order. Of two with the same date, the later to arrive is the higher, and
    /// then the earlier in the document.
    static func allocate(for dates: [Date?], in db: Connection) throws -> [Int] {
        var keys = dates.map { $0.map(highest) ?? 0 }
        let ties = Dictionary(keys.map { ($0, 1) }, uniquingKeysWith: +)
        var ceiling = Int.max
        for index in dates.indices.filter({ dates[$0] != nil }).sorted(by: { keys[$0] > keys[$1] }) {
            let (first, last) = (keys[index] - 255, keys[index])
            let taken = try db.integer(
                "SELECT max(time_key) FROM episodes WHERE time_key BETWEEN ? AND ?", [first, last])
            var key = min((taken ?? first - 1) + ties[last, default: 1], last, ceiling)
            try db.scan("SELECT time_key FROM episodes WHERE time_key <= ? ORDER BY time_key DESC", [key]) { row in
                guard row.integer(0) == key else { return false }
                key -= 1
                return true
            }
            (keys[index], ceiling) = (key, key - 1)
        }
        var last =
            try db.integer("SELECT max(time_key) FROM episodes WHERE time_key < ?", [undated.upperBound])
            ?? undated.lowerBound
        for index in dates.indices.reversed() where dates[index] == nil {
            last += 1
            keys[index] = last
        }
        return keys
    }
}
