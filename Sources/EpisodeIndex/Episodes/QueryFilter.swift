import EpisodeKit

/// A query's filters as SQL over `episodes e` and `playback p`.
struct QueryFilter {
    static let playbackJoin: SQL = "LEFT JOIN playback p ON p.episode = e.key"

    private var conditions: [SQL] = []
    /// Whether only episodes that the listener has touched can pass. Those are few, so the search starts from them.
    private let needsPlaybackRow: Bool
    /// The listener's fields that decide which episodes pass.
    private(set) var fields: [ListenerField] = []

    init(_ query: EpisodeQuery) {
        needsPlaybackRow = [query.isPlayed, query.isStarred, query.isInProgress].contains(true)
        if let isPlayed = query.isPlayed {
            add("ifnull(p.is_played, 0) = \(isPlayed)")
            fields.append(.isPlayed)
        }
        if let isStarred = query.isStarred {
            add("ifnull(p.is_starred, 0) = \(isStarred)")
            fields.append(.isStarred)
        }
        if let isInProgress = query.isInProgress {
            add("ifnull(p.position > 0 AND NOT p.is_played, 0) = \(isInProgress)")
            fields += [.position, .isPlayed]
        }
        if let since = query.publishedSince { add("e.published >= \(since)") }
        if let before = query.publishedBefore { add("e.published < \(before)") }
        if let isWithdrawn = query.isWithdrawn { add("e.is_withdrawn = \(isWithdrawn)") }
        if let shortest = query.minimumDuration { add("e.duration >= \(shortest)") }
        if let longest = query.maximumDuration { add("e.duration <= \(longest)") }
        if let season = query.season { add("e.season = \(season)") }
        if let type = query.episodeType { add("ifnull(e.type, 'full') = \(type)") }
    }

    var isEmpty: Bool { conditions.isEmpty }

    var condition: SQL { isEmpty ? "1" : conditions.joined(separator: " AND ") }

    /// `CROSS JOIN` tells SQLite which table to start from.
    var tables: SQL {
        needsPlaybackRow
            ? "playback p CROSS JOIN episodes e ON e.key = p.episode"
            : "episodes e \(Self.playbackJoin)"
    }

    mutating func add(_ condition: SQL) { conditions.append(condition) }

    /// - Parameter feeds: Nil lets every feed pass.
    mutating func keepOnly(feeds: [RowKey]?) {
        guard let feeds else { return }
        let column: SQL = needsPlaybackRow ? "p.feed" : "e.feed"
        if feeds.count == 1 {
            add("\(column) = \(feeds[0])")
        } else {
            // SQLite limits the number of parameters, but not the length of a list.
            let list = feeds.map { key -> SQL in "\(constant: key)" }
            add("\(column) IN (\(list.joined(separator: ", ")))")
        }
    }
}
