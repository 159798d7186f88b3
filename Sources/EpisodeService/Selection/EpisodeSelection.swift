import EpisodeIndex
import EpisodeKit

/// Which episodes someone has asked for, and how to arrange them. It applies to a library or to parsed feeds.
package struct EpisodeSelection: Sendable {
    /// The conditions and limits. Its `feedIDs`, `order` and `groupsByFeed` are ignored; the other properties set them.
    package var query = EpisodeQuery()
    /// Only these feeds, named as for `PodcastLibrary.subscriptions(named:)`. With no names, all feeds pass.
    package var feedNames: [String] = []
    /// Nil gives a library's rows newest first, and leaves a parsed feed's rows in the order of its document.
    package var order: ListOrder?
    package var grouping = Grouping.feed

    package init() {}

    // MARK: - From a library

    /// The selected episodes of a library.
    /// - Throws: ``NameError`` if a name matches no feed or several, or `LibraryError`.
    package func list(from library: PodcastLibrary) async throws -> EpisodeList {
        let list = try await library.episodes(matching: resolvedQuery(in: library))
        return grouping.regroup(list)
    }

    /// As `list(from:)`, without ever holding the whole list. The consumer is made and called on another thread.
    package func stream(from library: PodcastLibrary, to consumer: @escaping @Sendable () throws -> any ListConsumer)
        async throws
    {
        var query = try await resolvedQuery(in: library)
        // Days are listed newest first, so the order matters only to what a limit leaves.
        if grouping == .day, query.limit == nil, query.limitPerFeed == nil { query.order = .newestFirst }
        try await library.stream(query) { [grouping, order = query.order] in
            try Regrouper(grouping, isNewestFirst: order != .oldestFirst, for: consumer())
        }
    }

    /// The selected episodes that match the words, best first. The order and the grouping do not apply.
    /// - Throws: ``NameError`` if a name matches no feed or several, or `LibraryError`.
    package func search(for words: String, in library: PodcastLibrary) async throws -> SearchResult {
        var query = query
        query.feedIDs = try await feedIDs(in: library)
        let list = try await library.search(words, within: query)
        let suggestion = list.rowCount == 0 ? try await library.spellingSuggestion(for: words, within: query) : nil
        return SearchResult(list: list, suggestion: suggestion)
    }

    /// The feeds that the list would have, without their episodes.
    ///
    /// A feed's `selfURL` is the web address that the library fetches, which is more reliable than the feed's own word.
    /// - Throws: ``NameError`` if a name matches no feed or several, or `LibraryError`.
    package func feeds(from library: PodcastLibrary) async throws -> [PodcastFeed] {
        var query = try await resolvedQuery(in: library)
        // One row is enough to show that a feed has a match, unless its rows count toward a total.
        if query.limit == nil {
            query.limitPerFeed = min(query.limitPerFeed ?? 1, 1)
        }
        let listedIDs = Set(try await library.feeds(matching: query).map(\.id))
        return try await library.subscriptions().filter { listedIDs.contains($0.id) }.map(\.feedAtSource)
    }

    private func resolvedQuery(in library: PodcastLibrary) async throws -> EpisodeQuery {
        var query = query
        query.feedIDs = try await feedIDs(in: library)
        query.order = episodeOrder
        query.groupsByFeed = grouping.separatesFeeds
        return query
    }

    private func feedIDs(in library: PodcastLibrary) async throws -> [FeedID]? {
        guard !feedNames.isEmpty else { return nil }
        return try await library.subscriptions(named: feedNames).map(\.id)
    }

    // MARK: - From parsed feeds

    /// The selected episodes of feeds that are in no library.
    ///
    /// Feed names and conditions on the listener's state are ignored, since only a library knows them.
    package func list(from feeds: [PodcastFeed]) -> EpisodeList {
        var list = EpisodeList(feeds: feeds)
        // Filtering drops empty sections, and without a condition a feed with no episodes is still listed.
        if query.hasContentConditions {
            list = list.filter { query.matchesContent(of: $0.episode) }
        }
        if grouping.separatesFeeds {
            if order != nil { list = list.sorted(episodeOrder) }
            list = list.limited(perSection: query.limitPerFeed)
        } else {
            // A timeline goes by date alone, so the limit for each feed must choose its rows by date too.
            let byDate: EpisodeOrder = order == .oldest ? .oldestFirst : .newestFirst
            list = list.sorted(byDate).limited(perSection: query.limitPerFeed).timeline(byDate)
        }
        return grouping.regroup(list.limited(to: query.limit))
    }

    private var episodeOrder: EpisodeOrder { order?.episodeOrder ?? .newestFirst }
}
