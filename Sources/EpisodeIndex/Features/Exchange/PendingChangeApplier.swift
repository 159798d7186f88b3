/// Applies the pending changes of a feed whose episodes or address they were missing.
struct PendingChangeApplier {
    let store: Store

    /// Is called when a feed has new episodes, or a new address.
    func apply(toFeed feed: RowKey) throws {
        let resolver = SubscriptionResolver(store: store)
        let pending = try resolver.pendingChanges(ofFeed: feed)
        guard !pending.isEmpty else { return }
        let editor = try ListeningEditor(store: store)
        let episodes = try resolver.episodes(for: pending.compactMap(\.key.episode), inFeed: feed)
        for entry in pending {
            if let key = entry.key.episode {
                guard let episode = episodes[key], try !isKeptToUndoMerge(entry, into: episode) else { continue }
                try editor.merge(entry.change, into: episode.subject)
            } else {
                guard try resolver.key(for: entry.key, field: entry.change.field) == feed else { continue }
                try editor.merge(entry.change, into: .feed(feed))
            }
            try store.pendingChanges.discard(entry)
        }
    }

    /// A duplicate that is merged away leaves a copy of its changes, so that it gets them back if it returns to its feed.
    /// The episode that it was merged into must not use that copy up.
    private func isKeptToUndoMerge(_ entry: PendingChanges.Entry, into episode: EpisodeSummary) throws -> Bool {
        guard entry.key.episode?.guid != episode.clues.guid else { return false }
        return try store.log.latestChange(to: entry.change.field, of: episode.subject) == entry.change
    }
}
