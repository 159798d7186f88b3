import EpisodeKit

/// Finds the keys of the episodes that pass a filter, in order, by seeking in an index. It sorts as `EpisodeOrder` does.
struct EpisodeFinder {

    struct Match {
        let key: RowKey
        let sortKey: SortKey
    }

    private let store: Store
    private let filter: QueryFilter
    private let isOneFeed: Bool

    /// - Parameter feeds: Nil for all.
    init(store: Store, filter: QueryFilter, feeds: [RowKey]?) {
        var filter = filter
        filter.keepOnly(feeds: feeds)
        self.store = store
        self.filter = filter
        isOneFeed = feeds?.count == 1
    }

    /// - Parameters:
    ///   - order: `.show` is the order of a serial.
    ///   - last: The row after which to begin; nil to begin with the first.
    func find(_ count: Int, in order: EpisodeOrder, after last: SortKey?) throws -> [Match] {
        guard count > 0 else { return [] }
        let columns = SortColumns(order: order)
        guard let column = columns.indexedColumn else {
            return try select(columns, where: "1", after: last, limit: count)
        }

        // Episodes without a value come last in either direction, so they take a seek of their own.
        var matches: [Match] = []
        let start = last.map(columns.indexedValue) ?? -SortKey.missing
        if start < SortKey.missing {
            matches = try select(columns, where: columns.isFrom(start, in: column), after: last, limit: count)
        }
        guard matches.count < count, !filter.rulesOutMissingValues(in: order) else { return matches }
        return try matches + select(columns, where: "\(column) IS NULL", after: last, limit: count - matches.count)
    }

    private func select(_ columns: SortColumns, where condition: SQL, after last: SortKey?, limit: Int) throws
        -> [Match]
    {
        var filter = filter
        filter.add(condition)
        if let last { filter.add(columns.isAfter(last)) }
        return try store.db.all(
            """
            SELECT e.key AS key, \(columns.selected) FROM \(filter.tables) CROSS JOIN feeds f ON f.key = e.feed
            WHERE \(filter.condition) ORDER BY \(columns.ordering(isOneFeed: isOneFeed)) LIMIT \(limit)
            """
        ) { Match(key: try $0.required("key"), sortKey: try columns.sortKey(in: $0)) }
    }
}
