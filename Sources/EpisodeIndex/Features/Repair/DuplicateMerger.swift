import EpisodeKit

/// Merges withdrawn episodes into the ones that they really are, as a refresh would have done had it known them.
struct DuplicateMerger {
    let store: Store

    /// Returns how many episodes were merged away.
    func mergeAll() throws -> Int {
        var count = 0
        for feed in try store.feeds.keysInOrder() {
            // The duplicates of a daily show all have one title, so each pass finds only those of one move.
            for _ in 0..<EpisodeMatcher.mostMoves {
                let pairs = EpisodeMatcher.duplicates(among: try store.episodes.summaries(ofFeed: feed))
                if pairs.isEmpty { break }
                for pair in pairs { try merge(pair.withdrawn, into: pair.current) }
                count += pairs.count
            }
        }
        return count
    }

    /// The result has the ID `id`, and the row of whichever is still in the feed.
    func merge(_ duplicateID: EpisodeID, into id: EpisodeID) throws {
        let duplicate = try store.episodes.existingSummary(id: duplicateID)
        let kept = try store.episodes.existingSummary(id: id)
        guard duplicate.key != kept.key, duplicate.isWithdrawn || kept.isWithdrawn else {
            throw LibraryError(.invalidArgument, "only a withdrawn episode can be merged with another")
        }
        if duplicate.isWithdrawn {
            try merge(duplicate, into: kept)
        } else {
            try merge(kept, into: duplicate)
            try store.episodes.setID(id, of: duplicate)
        }
    }

    private func merge(_ withdrawn: EpisodeSummary, into kept: EpisodeSummary) throws {
        try ListeningEditor(store: store).handOver(from: withdrawn, to: kept)
        // The episode is in the inbox only because it was taken for a new one.
        if !withdrawn.isInInbox { try store.playback.removeFromInbox(kept.key) }
        // If the merge was wrong and the episode returns to its feed, it gets these changes back.
        if let feed = try store.feeds.record(key: withdrawn.feed) {
            try store.pendingChanges.setAside(withdrawn, inFeed: store.feeds.portableKey(of: feed))
        }
        try store.episodes.delete(withdrawn)
    }
}
