import EpisodeKit

/// Where a row comes in a query's order. Rows are listed by ascending sort key, so for newest first the time and the
/// rank are negated.
struct SortKey: Sendable, Hashable, Comparable {
    static let undated = Double.greatestFiniteMagnitude

    /// In a serial's order, the episode's ``SerialPosition``. Otherwise the lowest number.
    var season = Int64.min
    var number = Int64.min
    var time = -Double.greatestFiniteMagnitude
    var feed: FeedPosition
    var tieRank = Int64.min

    static func < (left: SortKey, right: SortKey) -> Bool {
        (left.season, left.number, left.time, left.feed.position, left.feed.key, left.tieRank)
            < (right.season, right.number, right.time, right.feed.position, right.feed.key, right.tieRank)
    }
}

/// Where a feed comes in the library's order. The key settles ties.
struct FeedPosition: Sendable, Hashable {
    static let beforeAll = FeedPosition(position: .min, key: .min)

    var position: Int64
    var key: RowKey
}

/// Finds the keys of the episodes that pass a filter, in order, by seeking in an index. It sorts as `EpisodeOrder` does.
struct EpisodeFinder {
    enum Order { case newestFirst, oldestFirst, serial }

    struct Match {
        let key: RowKey
        let sortKey: SortKey
    }

    private let db: Connection
    private let filter: QueryFilter
    private let isOneFeed: Bool

    /// - Parameter feeds: Nil for all.
    init(db: Connection, filter: QueryFilter, feeds: [RowKey]?) {
        var filter = filter
        filter.keepOnly(feeds: feeds)
        self.db = db
        self.filter = filter
        isOneFeed = feeds?.count == 1
    }

    /// - Parameter last: The row after which to begin; nil to begin with the first.
    func find(_ count: Int, in order: Order, after last: SortKey?) throws -> [Match] {
        guard count > 0 else { return [] }
        guard order != .serial else { return try findInSerial(count, after: last) }
        // Undated episodes come last in either direction, so they take a seek of their own.
        let dated =
            try last?.time == SortKey.undated ? [] : findDated(count, isNewestFirst: order == .newestFirst, after: last)
        guard dated.count < count else { return dated }
        let columns = SortColumns(isNewestFirst: order == .newestFirst)
        return try dated + select(columns, where: "e.published IS NULL", after: last, limit: count - dated.count)
    }

    private func findDated(_ count: Int, isNewestFirst: Bool, after last: SortKey?) throws -> [Match] {
        // SQLite cannot seek by the whole sort key, but it can by its date.
        let time = last?.time ?? -SortKey.undated
        let fromDate: SQL = isNewestFirst ? "e.published <= \(-time)" : "e.published >= \(time)"
        return try select(SortColumns(isNewestFirst: isNewestFirst), where: fromDate, after: last, limit: count)
    }

    private func findInSerial(_ count: Int, after last: SortKey?) throws -> [Match] {
        try select(SortColumns(isNewestFirst: false, isSerial: true), where: "1", after: last, limit: count)
    }

    private func select(_ columns: SortColumns, where condition: SQL, after last: SortKey?, limit: Int) throws
        -> [Match]
    {
        var filter = filter
        filter.add(condition)
        if let last { filter.add(columns.isAfter(last)) }
        return try db.all(
            """
            SELECT e.key AS key, \(columns.selected) FROM \(filter.tables) CROSS JOIN feeds f ON f.key = e.feed
            WHERE \(filter.condition) ORDER BY \(columns.ordering(isOneFeed: isOneFeed)) LIMIT \(limit)
            """
        ) { row in
            let feed = FeedPosition(position: row["feed_position"] ?? 0, key: try row.required("feed_key"))
            let sortKey = SortKey(
                season: row["sort_season"] ?? .min, number: row["sort_number"] ?? .min, time: row["sort_time"] ?? 0,
                feed: feed, tieRank: row["sort_tie"] ?? 0)
            return Match(key: try row.required("key"), sortKey: sortKey)
        }
    }
}

/// A ``SortKey`` in SQL, over `episodes e` and `feeds f`.
private struct SortColumns {
    let isNewestFirst: Bool
    var isSerial = false

    private var season: SQL { isSerial ? "ifnull(e.serial_season, 0)" : "\(Int64.min)" }
    private var number: SQL { isSerial ? "ifnull(e.serial_number, 0)" : "\(Int64.min)" }
    private var sign: SQL { isNewestFirst ? "-" : "" }
    private var time: SQL { "ifnull(\(sign)e.published, \(SortKey.undated))" }

    var selected: SQL {
        """
        \(season) AS sort_season, \(number) AS sort_number, \(time) AS sort_time, f.position AS feed_position,
        f.key AS feed_key, \(sign)e.tie_rank AS sort_tie
        """
    }

    func isAfter(_ last: SortKey) -> SQL {
        """
        (\(season), \(number), \(time), f.position, f.key, \(sign)e.tie_rank)
        > (\(last.season), \(last.number), \(last.time), \(last.feed.position), \(last.feed.key), \(last.tieRank))
        """
    }

    /// In plain columns, which an index has in order. SQLite then sorts only the rows of one date at a time.
    func ordering(isOneFeed: Bool) -> SQL {
        if isSerial { return "sort_season, sort_number, sort_time, sort_tie" }
        let direction: SQL = isNewestFirst ? "DESC" : "ASC"
        let feeds: SQL = isOneFeed ? "" : "f.position, f.key,"
        return "e.published \(direction), \(feeds) e.tie_rank \(direction)"
    }
}
