import EpisodeIndex

extension EpisodeQuery {
    /// This query with each filter and limit that the other has, in place of its own. Order and grouping stay.
    func overridden(by other: EpisodeQuery) -> EpisodeQuery {
        var query = self
        func take<Value>(_ property: WritableKeyPath<EpisodeQuery, Value?>) {
            if let value = other[keyPath: property] { query[keyPath: property] = value }
        }
        take(\.isPlayed)
        take(\.isStarred)
        take(\.isInProgress)
        take(\.isWithdrawn)
        take(\.isInInbox)
        take(\.isQueued)
        take(\.isInHistory)
        take(\.isBookmarked)
        take(\.isDownloaded)
        take(\.feedIDs)
        take(\.episodeIDs)
        take(\.folder)
        take(\.queueName)
        take(\.appDataKey)
        take(\.publishedSince)
        take(\.publishedBefore)
        take(\.arrivedSince)
        take(\.heardSince)
        take(\.minimumDuration)
        take(\.maximumDuration)
        take(\.season)
        take(\.episodeType)
        take(\.limitPerFeed)
        take(\.limit)
        query.includesNotes = other.includesNotes
        return query
    }
}
