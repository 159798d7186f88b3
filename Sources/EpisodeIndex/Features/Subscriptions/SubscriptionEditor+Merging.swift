import EpisodeKit

extension SubscriptionEditor {

    /// As ``merge(_:into:addedIDs:)``, but the kept feed stays where it is among the subscriptions, on other devices too.
    func mergeKeepingPosition(_ duplicate: FeedRecord, into kept: FeedRecord, addedIDs: Set<EpisodeID> = []) throws {
        let log = try store.log
        let position = try log.value(of: .feedPosition, for: .feed(kept.key))
        try merge(duplicate, into: kept, addedIDs: addedIDs)
        if position != .null { try log.set(.feedPosition, to: position, for: .feed(kept.key)) }
    }

    /// Makes one subscription of two that are the same show, so that no episode and no mark is lost.
    /// - Parameter addedIDs: The episodes that the kept feed has only just got. They are not new if the duplicate had them.
    func merge(_ duplicate: FeedRecord, into kept: FeedRecord, addedIDs: Set<EpisodeID> = []) throws {
        let duplicateEpisodes = try store.episodes.summaries(ofFeed: duplicate.key)
        let keptEpisodes = try store.episodes.summaries(ofFeed: kept.key)

        let matches = EpisodeMatcher.match(
            duplicateEpisodes.map(\.clues), to: keptEpisodes.map(KnownEpisode.init), isWholeFeed: true)

        let editor = try ListeningEditor(store: store)
        for (episode, match) in zip(duplicateEpisodes, matches) {
            if let match {
                try editor.handOver(from: episode, to: keptEpisodes[match])
                if addedIDs.contains(keptEpisodes[match].id), !episode.isInInbox {
                    try store.playback.removeFromInbox(keptEpisodes[match].key)
                }
            } else {
                try store.episodes.withdraw(episode, intoFeed: kept.key)
            }
        }
        try editor.mergeChanges(of: .feed(duplicate.key), into: .feed(kept.key))
        try store.feeds.delete(duplicate.key)
        guard matches.contains(nil) else { return }
        try store.search.addMissing(inFeed: kept.key)
        let isSerial = try store.feeds.record(key: kept.key)?.feed.showType == .serial
        try store.episodes.updatePlaces(inFeed: kept.key, isSerial: isSerial)
    }
}
