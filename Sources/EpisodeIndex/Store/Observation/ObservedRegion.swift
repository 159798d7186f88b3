/// The topics and feeds on which a query's result depends.
struct ObservedRegion: Sendable {
    /// Whether the result changes without any write, so that the query must run whenever the observer looks.
    var isVolatile = false
    private var topicsOfAllFeeds: Set<Topic> = []
    private var topicsOfSingleFeeds: Set<FeedTopic> = []

    /// - Parameter feeds: Nil for all feeds, also those that are added later.
    mutating func add(_ topics: [Topic], ofFeeds feeds: [RowKey]?) {
        guard let feeds else { return topicsOfAllFeeds.formUnion(topics) }
        for topic in topics {
            topicsOfSingleFeeds.formUnion(feeds.map { FeedTopic(topic: topic, feed: $0) })
        }
    }

    func contains(_ change: FeedTopic) -> Bool {
        topicsOfAllFeeds.contains(change.topic) || topicsOfSingleFeeds.contains(change)
    }
}
