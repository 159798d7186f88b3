import EpisodeKit

extension Store {
    /// Makes again all that follows from the stored feeds and episodes: their order, the copy of their played marks,
    /// and the search tables.
    /// - Parameter didIndex: Is told after each feed how many episodes it has.
    func rebuildDerivedData(didIndex: (Int) -> Void = { _ in }) throws {
        for record in try feeds.records() {
            try episodes.updatePlaces(inFeed: record.key, isSerial: record.feed.showType == .serial)
        }
        try playback.copyPlayedMarksToEpisodes()
        try search.rebuild(didIndex: didIndex)
        try spokenIndex.rebuild()
    }
}
