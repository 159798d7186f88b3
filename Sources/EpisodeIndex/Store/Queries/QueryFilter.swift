import EpisodeKit

/// A query's filters as SQL over `episodes e` and `playback p`.
struct QueryFilter {
    static let playbackJoin: SQL = "LEFT JOIN playback p ON p.episode = e.key"

    /// The feeds that can pass; nil for all. They are no part of ``condition`` until ``keepOnly(feeds:)`` is called.
    let feeds: [RowKey]?
    /// What decides which episodes pass, in those feeds.
    private(set) var topics: [Topic] = [.header, .episodes]

    private var conditions: [SQL] = []
    /// Whether only episodes that the listener has touched can pass. Those are few, so the search starts from them.
    private let needsPlaybackRow: Bool
    private let queueName: String?
    private let isHistory: Bool

    init(_ query: EpisodeQuery, db: Connection) throws {
        needsPlaybackRow = [query.isPlayed, query.isStarred, query.isInProgress, query.isInHistory].contains(true)
        queueName = query.queueName
        isHistory = query.isInHistory == true
        let named = try query.feedIDs.map(db.feeds.keys)
        let inFolder = try query.folder.map { Set(try db.feeds.keys(in: $0)) }
        feeds = named?.filter { inFolder?.contains($0) ?? true } ?? inFolder?.sorted()
        try addContentConditions(of: query)
        addListenerConditions(of: query)
        if let wanted = query.isDownloaded {
            add(wanted, try db.downloads.hasFile(episode: "e.key"), reading: [.downloads])
        }
    }

    var isEmpty: Bool { conditions.isEmpty }

    var condition: SQL { isEmpty ? "1" : conditions.joined(separator: " AND ") }

    /// `CROSS JOIN` tells SQLite which table to start from. For a queue, `q.value` is an episode's position in it.
    var tables: SQL {
        if let queueName {
            return """
                (SELECT episode, value FROM changes WHERE \(KeyedFields.queues.has(queueName))) q
                CROSS JOIN episodes e ON e.key = q.episode \(Self.playbackJoin)
                """
        }
        return needsPlaybackRow
            ? "playback p CROSS JOIN episodes e ON e.key = p.episode" : "episodes e \(Self.playbackJoin)"
    }

    /// The episode's feed, in the table that the search starts from.
    private var feedColumn: SQL { needsPlaybackRow && queueName == nil ? "p.feed" : "e.feed" }

    /// Whether every episode that passes has what the order goes by.
    func rulesOutMissingValues(in order: EpisodeFinder.Order) -> Bool {
        order == .queue || (order == .recentlyHeard && isHistory)
    }

    mutating func add(_ condition: SQL) { conditions.append(condition) }

    /// - Parameter feeds: Nil lets every feed pass.
    mutating func keepOnly(feeds: [RowKey]?) {
        guard let feeds else { return }
        // SQLite limits the number of parameters, but not the length of a JSON array.
        add(
            feeds.count == 1
                ? "\(feedColumn) = \(feeds[0])" : "\(feedColumn) IN (SELECT value FROM json_each(\(feeds.description)))"
        )
    }

    private mutating func addContentConditions(of query: EpisodeQuery) throws {
        if let ids = query.episodeIDs { add("e.id IN (SELECT value FROM json_each(\(try ids.storedJSON())))") }
        if let since = query.publishedSince { add("e.published >= \(since)") }
        if let before = query.publishedBefore { add("e.published < \(before)") }
        if let since = query.arrivedSince { add("e.arrived_at >= \(since)") }
        if let isWithdrawn = query.isWithdrawn { add("e.is_withdrawn = \(isWithdrawn)") }
        if let shortest = query.minimumDuration { add("e.duration >= \(shortest)") }
        if let longest = query.maximumDuration { add("e.duration <= \(longest)") }
        if let season = query.season { add("e.season = \(season)") }
        if let type = query.episodeType { add("ifnull(e.type, 'full') = \(type)") }
    }

    /// Some conditions are those of a partial index, which SQLite uses only if it finds them word for word.
    private mutating func addListenerConditions(of query: EpisodeQuery) {
        add(query.isPlayed, "p.is_played = 1", else: "NOT e.is_played", reading: [.field(.isPlayed)])
        add(query.isStarred, "ifnull(p.is_starred, 0)", reading: [.field(.isStarred)])
        add(
            query.isInProgress, "ifnull(p.position > 0 AND NOT p.is_played, 0)",
            reading: [.field(.position), .field(.isPlayed)])
        add(query.isInInbox, "e.is_in_inbox", reading: [.inbox])
        add(query.isInHistory, "p.heard_at NOT NULL", reading: [.field(.lastHeardAt)])
        if let since = query.heardSince { add(true, "p.heard_at >= \(since)", reading: [.field(.lastHeardAt)]) }
        add(query.isQueued, Self.hasEntry(KeyedFields.queues.hasAny()), reading: [KeyedFields.queues.topic])
        add(query.isBookmarked, Self.hasEntry(KeyedFields.bookmarks.hasAny()), reading: [KeyedFields.bookmarks.topic])
        if let key = query.appDataKey {
            add(true, Self.hasEntry(KeyedFields.appData.has(key)), reading: [KeyedFields.appData.topic])
        }
        if let name = query.queueName {
            // For a search, which has tables of its own. Unlike a list of all entries, this costs nothing in a long queue.
            let isInQueue: SQL =
                "EXISTS (SELECT 1 FROM changes WHERE episode = e.key AND \(KeyedFields.queues.has(name)))"
            add(true, isInQueue, reading: [KeyedFields.queues.topic])
        }
    }

    private mutating func add(_ wanted: Bool?, _ condition: SQL, else opposite: SQL? = nil, reading read: [Topic]) {
        guard let wanted else { return }
        add(wanted ? condition : opposite ?? "NOT (\(condition))")
        topics += read
    }

    private static func hasEntry(_ entries: SQL) -> SQL {
        "e.key IN (SELECT episode FROM changes WHERE \(entries) AND episode NOT NULL)"
    }
}
