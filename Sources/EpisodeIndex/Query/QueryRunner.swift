import EpisodeKit

/// Builds one page of a query. It finds the rows' keys by index seeks, and loads only the rows that it returns.
struct QueryRunner {
    private struct Hit {
        let key: Int
        /// Season, number and time key, as they compare in ascending order.
        let rank: [Int]
    }

    private let db: Connection
    private let query: EpisodeQuery
    private let cursor: EpisodePage.Cursor?
    private let limit: Int
    private let limitPerFeed: Int
    private let loader: RowLoader

    static func page(of query: EpisodeQuery, after cursor: EpisodePage.Cursor?, in db: Connection) throws -> EpisodePage
    {
        let most = Int(Int32.max)
        let runner = QueryRunner(
            db: db, query: query, cursor: cursor, limit: min(query.limit ?? most, most),
            limitPerFeed: min(max(query.limitPerFeed ?? most, 0), most),
            loader: RowLoader(db: db, includesNotes: query.includesNotes))
        guard runner.limit > 0 else { return EpisodePage(list: EpisodeList()) }
        return try query.groupsByFeed ? runner.pageByFeed() : runner.timelinePage()
    }

    private func pageByFeed() throws -> EpisodePage {
        var sections: [EpisodeList.Section] = []
        var left = limit
        var last: EpisodePage.Cursor?
        var hasMore = false
        let showsEmptyFeeds = QueryFilter(query).isEmpty
        try scanFeeds(from: cursor?.feed) { place, key in
            let resumed = cursor?.feed[1] == key ? cursor : nil
            let given = resumed?.rowsOfFeed ?? 0
            let feed = query.order == .show ? try loader.feed(key: key) : nil
            // One row more than fits tells whether there is a next page.
            let hits = try hits(
                inFeeds: [key], isSerial: feed?.feed.showType == .serial, after: resumed?.row,
                count: min(limitPerFeed - given, left + 1))
            let kept = hits.prefix(left)
            if !kept.isEmpty || (hits.isEmpty && showsEmptyFeeds && resumed == nil) {
                sections.append(
                    EpisodeList.Section(
                        feed: try loader.feed(key: key), rows: try kept.map { try loader.row(key: $0.key) }))
            }
            if let hit = kept.last {
                last = EpisodePage.Cursor(feed: place, rowsOfFeed: given + kept.count, row: hit.rank)
            }
            hasMore = hits.count > left
            left -= kept.count
            return !hasMore
        }
        // Empty feeds after the last row belong to the next page, which begins at that row.
        while hasMore, sections.last?.rows.isEmpty == true { sections.removeLast() }
        return EpisodePage(list: EpisodeList(sections: sections), next: hasMore ? last : nil)
    }

    private func timelinePage() throws -> EpisodePage {
        var found: [Hit] = []
        if query.limitPerFeed == nil {
            found = try hits(
                inFeeds: try db.feedKeys(of: query.feedIDs), isSerial: false, after: cursor?.row, count: limit + 1)
        } else {
            try scanFeeds(from: nil) { _, key in
                found += try hits(inFeeds: [key], isSerial: false, after: nil, count: limitPerFeed)
                return true
            }
            found.removeAll { hit in cursor.map { !$0.row.lexicographicallyPrecedes(hit.rank) } ?? false }
            found.sort { $0.rank.lexicographicallyPrecedes($1.rank) }
        }
        let rows = try found.prefix(limit).map { try loader.row(key: $0.key) }
        return EpisodePage(
            list: EpisodeList(timeline: rows),
            next: found.count > limit
                ? EpisodePage.Cursor(feed: [0, 0], rowsOfFeed: 0, row: found[limit - 1].rank) : nil)
    }

    private func hits(inFeeds feedKeys: [Int]?, isSerial: Bool, after rank: [Int]?, count: Int) throws -> [Hit] {
        guard count > 0 else { return [] }
        var filter = QueryFilter(query)
        if let feedKeys { filter.keep(feedKeys: feedKeys) }
        guard isSerial || query.order == .oldestFirst else {
            // The complement reverses the order without the overflow that a minus sign risks.
            filter.add("e.time_key < ?", rank.map { ~$0[2] })
            return try select("0, 0, ~e.time_key", filter, order: "e.time_key DESC", count: count)
        }
        // Undated episodes come last, in this order too.
        let dated = "e.time_key >= \(TimeKeys.lowestDated)"
        if isSerial {
            let columns =
                "ifnull(e.season, \(Int32.max)), ifnull(e.number, \(Int32.max)), e.time_key + (NOT \(dated)) * \(1 << 57)"
            if let rank { filter.add("(\(columns)) > (?, ?, ?)", all: rank) }
            return try select(columns, filter, order: "2, 3, 4", count: count)
        }
        var hits: [Hit] = []
        for (part, condition) in [dated, "e.time_key < \(TimeKeys.lowestDated)"].enumerated()
        where part >= rank?[0] ?? 0 {
            var filter = filter
            filter.add(condition, all: [])
            filter.add("e.time_key > ?", rank?[0] == part ? rank?[2] : nil)
            hits += try select("\(part), 0, e.time_key", filter, order: "e.time_key", count: count - hits.count)
        }
        return hits
    }

    private func select(_ rank: String, _ filter: QueryFilter, order: String, count: Int) throws -> [Hit] {
        try db.all(
            "SELECT e.key, \(rank) FROM \(filter.tables) WHERE \(filter.sql) ORDER BY \(order) LIMIT ?",
            filter.arguments + [count]
        ) {
            Hit(key: $0.integer(0), rank: [$0.integer(1), $0.integer(2), $0.integer(3)])
        }
    }

    /// Feeds are read one by one, so a first screen costs the same however many there are.
    private func scanFeeds(from place: [Int]?, visit: ([Int], Int) throws -> Bool) throws {
        let wanted = try db.feedKeys(of: query.feedIDs).map(Set.init)
        try db.scan(
            "SELECT position, key FROM feeds WHERE (position, key) >= (?, ?) ORDER BY position, key",
            place ?? [Int.min, Int.min]
        ) { row in
            try wanted?.contains(row.integer(1)) == false || visit([row.integer(0), row.integer(1)], row.integer(1))
        }
    }
}

extension Connection {
    /// A feed that has been removed is no error, so that an observed query outlives it.
    func feedKeys(of ids: [FeedID]?) throws -> [Int]? {
        try ids?.compactMap { try integer("SELECT key FROM feeds WHERE id = ?", [$0.rawValue]) }
    }
}
