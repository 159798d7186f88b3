import EpisodeKit

/// Ranks the newest matches in titles and the newest matches anywhere, so that the time does not grow with the library.
struct SearchRunner {
    private static let window = 2000

    let db: Connection
    let terms: SearchTerms
    let query: EpisodeQuery

    func rows() throws -> [EpisodeList.Row] {
        let limit = min(query.limit ?? PodcastLibrary.defaultSearchLimit, Int(Int32.max))
        guard !terms.isEmpty, limit > 0 else { return [] }
        var scores: [Int: Double] = [:]
        try add(matchesIn: "search_titles", completingWords: false, limit: limit, to: &scores)
        try add(matchesIn: "search_all", completingWords: false, limit: limit, to: &scores)
        // Completing a word means merging the lists of all that begin with it, so it is done only as needed.
        for table in ["search_titles", "search_all"] where terms.hasOpenWords && scores.count < limit {
            try add(matchesIn: table, completingWords: true, limit: limit, to: &scores)
        }
        let loader = RowLoader(db: db, includesNotes: true)
        var rowsOfFeed: [Int: Int] = [:]
        var rows: [EpisodeList.Row] = []
        for (timeKey, _) in scores.sorted(by: { ($0.value, $0.key) > ($1.value, $1.key) }) where rows.count < limit {
            guard
                let (key, feed) = try db.first(
                    "SELECT key, feed FROM episodes WHERE time_key = ?", [timeKey],
                    read: { ($0.integer(0), $0.integer(1)) })
            else { continue }
            rowsOfFeed[feed, default: 0] += 1
            if rowsOfFeed[feed, default: 0] <= query.limitPerFeed ?? .max {
                rows.append(withSnippet(try loader.row(key: key)))
            }
        }
        return rows
    }

    private func add(matchesIn table: String, completingWords: Bool, limit: Int, to scores: inout [Int: Double]) throws
    {
        var filter = QueryFilter(query)
        if let keys = try db.feedKeys(of: query.feedIDs) { filter.keep(feedKeys: keys) }
        let joins =
            filter.isEmpty
            ? "" : "CROSS JOIN episodes e ON e.time_key = \(table).rowid LEFT JOIN states s ON s.episode = e.key"
        try db.scan(
            "SELECT \(table).rowid, score(\(table)) FROM \(table) \(joins) WHERE \(table) MATCH ? AND \(filter.sql) ORDER BY \(table).rowid DESC LIMIT ?",
            [terms.expression(completingWords: completingWords)] + filter.arguments + [max(Self.window, limit)]
        ) { row in
            let score = (row.number(1) ?? 0) * (completingWords ? 0.5 : 1)
            scores[row.integer(0)] = max(scores[row.integer(0)] ?? 0, score)
            return true
        }
    }

    private func withSnippet(_ found: EpisodeList.Row) -> EpisodeList.Row {
        var row = found
        let episode = found.episode
        row.snippet =
            terms.snippet(of: episode.notesText) ?? terms.snippet(of: episode.title) ?? terms.snippet(
                of: episode.peopleText)
            ?? terms.snippet(of: SearchText.Maker.showText(of: row.feed))
        if !query.includesNotes {
            (row.episode.description, row.episode.contentEncoded, row.episode.iTunesSummary) = (nil, nil, nil)
        }
        return row
    }
}
