import EpisodeKit

/// Gives a query's rows. It loads only those that it returns.
struct QueryRunner {
    private static let rowsStreamedAtOnce = 250

    private let query: EpisodeQuery
    private let filter: QueryFilter
    private let limit: Int
    private let loader: RowLoader
    private let finder: PageFinder

    init(_ query: EpisodeQuery, includesDetails: Bool = true, store: Store) throws {
        self.query = query
        filter = try QueryFilter(query, store: store)
        limit = min(query.limit ?? .max, EpisodeQuery.mostRows)
        loader = RowLoader(store: store, includesNotes: query.includesNotes, includesDetails: includesDetails)
        finder = PageFinder(query, filter: filter, loader: loader, store: store)
    }

    func page(after cursor: EpisodePage.Cursor?) throws -> EpisodePage {
        let found = try finder.page(ofSize: limit, after: cursor)
        let sections = try found.sections.map(load).filter { $0.feed != nil || !$0.rows.isEmpty }
        var page = EpisodePage(list: EpisodeList(sections: sections))
        page.next = found.next
        return page
    }

    /// The first page, with all that could change it.
    func observedList() throws -> Observed<EpisodeList> {
        let list = try page(after: nil).list
        var region = ObservedRegion()
        region.add([.subscriptions] + (query.folder == nil ? [] : [KeyedFields.folders.topic]), ofFeeds: nil)
        region.add(filter.topics, ofFeeds: filter.feeds)
        if query.order == .show { region.add(StoredSetting.topics, ofFeeds: filter.feeds) }
        if query.order == .recentlyHeard { region.add([.field(.lastHeardAt)], ofFeeds: filter.feeds) }
        // A field that no filter reads matters only in the rows that are shown.
        region.add(RowLoader.listenerTopics, ofFeeds: loader.loadedFeedKeys)
        return Observed(value: list, region: region)
    }

    /// Hands over what the first page holds, a few rows at a time.
    func stream(to consumer: some ListConsumer) throws {
        try consumer.begin(feeds: feeds())
        try forEachSection { try consumer.add(load($0)) }
        try consumer.finish()
    }

    /// The feeds of the first page, in order of appearance. No episode is loaded.
    func feeds() throws -> [PodcastFeed] {
        var seen: Set<RowKey> = []
        var feeds: [PodcastFeed] = []
        try forEachSection { section in
            for key in section.feed.map({ [$0] }) ?? section.matches.map(\.sortKey.feed.key)
            where seen.insert(key).inserted {
                feeds.append(try loader.feed(key: key).feed)
            }
        }
        return feeds
    }

    private func forEachSection(_ visit: (FoundPage.Section) throws -> Void) throws {
        var remaining = limit
        var cursor: EpisodePage.Cursor?
        repeat {
            let page = try finder.page(ofSize: min(remaining, Self.rowsStreamedAtOnce), after: cursor)
            try page.sections.forEach(visit)
            remaining -= page.rowCount
            cursor = page.next
        } while cursor != nil
    }

    private func load(_ section: FoundPage.Section) throws -> EpisodeList.Section {
        let rows = try loader.readableRows(keys: section.matches.map(\.key))
        guard let feed = section.feed else { return EpisodeList.Section(timeline: rows) }
        return EpisodeList.Section(feed: try loader.feed(key: feed), rows: rows)
    }
}
