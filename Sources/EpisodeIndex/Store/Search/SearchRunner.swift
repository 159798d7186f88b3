import EpisodeKit

/// Ranks the newest matches in titles and the newest matches anywhere, so that the time does not grow with the library.
/// An episode whose whole title was typed comes before them all.
struct SearchRunner {
    private static let tables: [SQL] = ["search_titles", "search_all"]
    private static let newestMatchesRanked = 2000
    /// A word that had to be completed counts this much of one that was typed in full.
    private static let weightOfCompletion = 0.5

    private let store: Store
    private let terms: SearchTerms
    private let query: EpisodeQuery
    private let limit: Int
    private var filter: QueryFilter

    init(_ terms: SearchTerms, within query: EpisodeQuery, store: Store) throws {
        self.store = store
        self.terms = terms
        self.query = query
        limit = min(query.limit ?? EpisodeQuery.defaultSearchLimit, EpisodeQuery.mostRows)
        filter = try QueryFilter(query, store: store)
        filter.keepOnly(feeds: filter.feeds)
    }

    func rows() throws -> [EpisodeList.Row] {
        guard !terms.isEmpty, limit > 0 else { return [] }
        let loader = RowLoader(store: store, includesNotes: true)
        var rowCountByFeed: [RowKey: Int] = [:]
        var rows: [EpisodeList.Row] = []
        for timeKey in try rankedMatches() where rows.count < limit {
            try store.db.forEachRow(
                "SELECT key, feed FROM search_rows JOIN episodes ON key = episode WHERE time_key = \(timeKey)"
            ) { episode in
                let feed: RowKey = try episode.required("feed")
                guard rowCountByFeed[feed, default: 0] < (query.limitPerFeed ?? .max) else { return }
                rowCountByFeed[feed, default: 0] += 1
                rows += try loader.readableRows(keys: [episode.required("key")]).map(withSnippet)
            }
        }
        return rows
    }

    func findsAnything() throws -> Bool {
        try store.db.hasRows(
            """
            SELECT 1 FROM search_all \(joins(to: "search_all"))
            WHERE search_all MATCH \(terms.expression(completingWords: true)) AND \(filter.condition)
            """)
    }

    /// The best first, and of equals the newest.
    private func rankedMatches() throws -> [TimeKey] {
        var scores: [TimeKey: Double] = [:]
        for table in Self.tables {
            scores.merge(try self.scores(in: table, completingWords: false), uniquingKeysWith: max)
        }
        // Completing a word means merging the lists of all that begin with it, so it is done only as needed.
        for table in Self.tables where terms.hasWordsToComplete && scores.count < limit {
            scores.merge(try self.scores(in: table, completingWords: true), uniquingKeysWith: max)
        }
        for timeKey in try wholeTitleMatches() { scores[timeKey] = .infinity }
        return scores.sorted { ($0.value, $0.key) > ($1.value, $1.key) }.map(\.key)
    }

    private func scores(in table: SQL, completingWords: Bool) throws -> [TimeKey: Double] {
        let joins = filter.isEmpty ? "" : joins(to: table)
        let weight = completingWords ? Self.weightOfCompletion : 1
        var scores: [TimeKey: Double] = [:]
        try store.db.forEachRow(
            """
            SELECT \(table).rowid AS time_key, score(\(table)) AS score FROM \(table) \(joins)
            WHERE \(table) MATCH \(terms.expression(completingWords: completingWords)) AND \(filter.condition)
            ORDER BY \(table).rowid DESC LIMIT \(max(Self.newestMatchesRanked, limit))
            """
        ) { row in
            scores[try row.required("time_key")] = weight * (row["score"] ?? 0)
        }
        return scores
    }

    /// The hash ignores spaces, so the words must match too: "a part" is not "apart".
    private func wholeTitleMatches() throws -> [TimeKey] {
        let sameLetters: [TimeKey] = try store.db.values(
            """
            SELECT time_key FROM search_rows r CROSS JOIN episodes e ON e.key = r.episode \(QueryFilter.playbackJoin)
            WHERE title_hash = \(SearchText.hash(ofTitle: terms.words)) AND \(filter.condition)
            ORDER BY time_key DESC LIMIT \(query.limitPerFeed == nil ? limit : max(Self.newestMatchesRanked, limit))
            """)
        let expression = terms.expression(completingWords: false)
        return try sameLetters.filter {
            try store.db.hasRows(
                "SELECT 1 FROM search_titles WHERE search_titles MATCH \(expression) AND rowid = \($0)")
        }
    }

    /// The tables that the filter reads.
    private func joins(to table: SQL) -> SQL {
        """
        CROSS JOIN search_rows r ON r.time_key = \(table).rowid CROSS JOIN episodes e ON e.key = r.episode
        \(QueryFilter.playbackJoin)
        """
    }

    private func withSnippet(_ found: EpisodeList.Row) -> EpisodeList.Row {
        var row = found
        row.snippet =
            SearchSnippet(around: terms, in: found.episode.searchedNotes.joined(separator: " "))
            ?? SearchSnippet(around: terms, in: found.episode.title)
            ?? SearchSnippet(around: terms, in: found.episode.searchedNames)
            ?? SearchSnippet(around: terms, in: found.feed.searchedNames)
        if !query.includesNotes {
            row.episode.description = nil
            row.episode.contentEncoded = nil
            row.episode.iTunesSummary = nil
        }
        return row
    }
}
