import EpisodeKit

/// A query's filters as SQL over `episodes e` and `states s`. Values are only ever bound, never written into it.
struct QueryFilter {
    private(set) var conditions: [String] = []
    private(set) var arguments: Connection.Arguments = []
    /// Whether only episodes with a state can pass. There are few of those, so the search starts from them.
    let needsState: Bool

    init(_ query: EpisodeQuery) {
        needsState = [query.isPlayed, query.isStarred, query.isInProgress].contains(true)
        add("ifnull(s.is_played, 0) = ?", query.isPlayed)
        add("ifnull(s.is_starred, 0) = ?", query.isStarred)
        add("ifnull(s.position > 0 AND NOT s.is_played, 0) = ?", query.isInProgress)
        add("e.is_withdrawn = ?", query.isWithdrawn)
        add("e.published >= ?", query.publishedSince)
        add("e.time_key >= ?", query.publishedSince.map(TimeKeys.lowest))
        add("e.published < ?", query.publishedBefore)
        add("e.time_key <= ?", query.publishedBefore.map(TimeKeys.highest))
        add("e.duration >= ?", query.minimumDuration)
        add("e.duration <= ?", query.maximumDuration)
        add("e.season = ?", query.season)
        add("ifnull(e.type, 'full') = ?", query.episodeType?.rawValue)
    }

    var isEmpty: Bool { conditions.isEmpty }
    var sql: String { isEmpty ? "1" : conditions.joined(separator: " AND ") }

    var tables: String {
        needsState
            ? "states s CROSS JOIN episodes e ON e.key = s.episode"
            : "episodes e LEFT JOIN states s ON s.episode = e.key"
    }

    mutating func add(_ condition: String, _ value: (any SQLValue)?) { if let value { add(condition, all: [value]) } }

    mutating func add(_ condition: String, all values: Connection.Arguments) {
        conditions.append(condition)
        arguments += values
    }

    mutating func keep(feedKeys: [Int]) {
        let column = needsState ? "s.feed" : "e.feed"
        if feedKeys.count == 1 { return add(column + " = ?", feedKeys[0]) }
        add("\(column) IN (\(feedKeys.map(String.init).joined(separator: ", ")))", all: [])
    }
}
