import EpisodeKit

/// Folds one subscription into another of the same show, so that no episode and no mark is lost.
struct TwinFolder {
    let db: Connection

    /// As ``fold(_:into:addedIDs:)``, but the kept feed stays where it is among the subscriptions, on other devices too.
    func foldKeepingPosition(_ twin: FeedRecord, into kept: FeedRecord, addedIDs: Set<EpisodeID> = []) throws {
        let log = try ChangeLog(db: db)
        let position = try log.value(of: .feedPosition, for: .feed(kept.key))
        try fold(twin, into: kept, addedIDs: addedIDs)
        if position != .null { try log.set(.feedPosition, to: position, for: .feed(kept.key)) }
    }

    /// - Parameter addedIDs: The episodes that the kept feed has only just got. They are not new if the twin had them.
    func fold(_ twin: FeedRecord, into kept: FeedRecord, addedIDs: Set<EpisodeID> = []) throws {
        let twinEpisodes = try db.episodes.summaries(ofFeed: twin.key)
        let keptEpisodes = try db.episodes.summaries(ofFeed: kept.key)
        let known = keptEpisodes.map { KnownEpisode(clues: $0.clues, isWithdrawn: $0.isWithdrawn) }
        let matches = EpisodeMatcher.match(twinEpisodes.map(\.clues), to: known, isWholeFeed: true)

        let listener = try Listener(db: db)
        for (episode, match) in zip(twinEpisodes, matches) {
            if let match {
                try listener.mergeChanges(of: episode.subject, into: keptEpisodes[match].subject)
                try db.handOverFiles(of: episode, to: keptEpisodes[match])
                if addedIDs.contains(keptEpisodes[match].id), !episode.isInInbox {
                    try db.playback.removeFromInbox(keptEpisodes[match].key, ofFeed: kept.key)
                }
            } else {
                try db.episodes.withdraw(episode, intoFeed: kept.key)
            }
        }
        try listener.mergeChanges(of: .feed(twin.key), into: .feed(kept.key))
        try db.feeds.delete(twin.key)
        guard matches.contains(nil) else { return }
        try db.search.addMissing(inFeed: kept.key)
        let isSerial = try db.feeds.record(key: kept.key)?.feed.showType == .serial
        try db.episodes.updatePlaces(inFeed: kept.key, isSerial: isSerial)
    }
}

extension Connection {
    /// Gives an episode the download and the transcript of its twin, which is about to be deleted.
    func handOverFiles(of twin: EpisodeSummary, to episode: EpisodeSummary) throws {
        try downloads.handOver(from: twin, to: episode)
        try transcripts.handOver(from: twin.key, to: episode.key)
    }
}
