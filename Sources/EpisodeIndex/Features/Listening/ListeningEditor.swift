import EpisodeKit
import Foundation

/// What a listener does, as the changes that it takes. It works inside the caller's transaction.
struct ListeningEditor {
    let store: Store
    let log: ChangeLog

    init(store: Store) throws {
        self.store = store
        log = try store.log
    }

    /// A played episode leaves every queue.
    func setPlayed(_ isPlayed: Bool, for episode: ChangeSubject) throws {
        try log.set(.isPlayed, to: isPlayed, for: episode)
        guard isPlayed else { return }
        for entry in try log.entries(.queues, of: episode) {
            try log.clear(KeyedFields.queues[entry.key], for: episode)
        }
    }

    /// As ``setPlayed(_:for:)``, for an episode that has just been heard to its end.
    func finish(_ episode: ChangeSubject) throws {
        let now = store.now
        try setPlayed(true, for: episode)
        try log.set(.lastHeardAt, to: now, for: episode)
        try log.set(.finishedAt, to: now, for: episode)
    }

    /// Gives an episode the marks, the download and the transcript of its duplicate, which is about to be deleted.
    func handOver(from duplicate: EpisodeSummary, to episode: EpisodeSummary) throws {
        try mergeChanges(of: duplicate.subject, into: episode.subject)
        try store.downloads.handOver(from: duplicate, to: episode)
        try store.transcripts.handOver(from: duplicate.key, to: episode.key)
    }

    /// Gives an episode or a feed each of its duplicate's changes that is later than its own.
    func mergeChanges(of duplicate: ChangeSubject, into episode: ChangeSubject) throws {
        for change in try log.changes(of: duplicate) { try merge(change, into: episode) }
    }

    /// As ``ChangeLog/merge(_:into:)``, with what follows from the change.
    @discardableResult
    func merge(_ change: ListenerChange, into subject: ChangeSubject) throws -> Bool {
        guard try log.merge(change, into: subject) else { return false }
        if change.field == .isPlayed || KeyedFields.queues.key(of: change.field) != nil {
            try leaveQueuesIfPlayedSince(subject)
        } else if KeyedFields.removals.key(of: change.field) != nil {
            // That device has deleted what it knew of the feed, and would never get it again.
            try log.offerAgain(subject)
            if case .feed(let feed) = subject, let source = try store.feeds.record(key: feed)?.source {
                try log.offerAgain(.absent(PortableKey(feedAddress: source.absoluteString)))
            }
        }
        return true
    }

    /// An episode may have been queued here, and then played elsewhere. It leaves as of that mark, so that every device
    /// stores the same change.
    private func leaveQueuesIfPlayedSince(_ episode: ChangeSubject) throws {
        let changes = try log.changes(of: episode)
        guard let played = changes.first(where: { $0.field == .isPlayed && $0.value == true.sqlValue }) else { return }
        for entry in changes where KeyedFields.queues.key(of: entry.field) != nil && entry.value != .null {
            let removal = ListenerChange(field: entry.field, value: .null, time: played.time, device: played.device)
            try log.merge(removal, into: episode)
        }
    }

    /// A position of zero is a reset, and no listening.
    func setPosition(_ position: TimeInterval, for episode: ChangeSubject) throws {
        // A player reports NaN while it has no item, which must not wipe the listener's place.
        guard position.isFinite else {
            throw LibraryError(.invalidArgument, "a position must be a finite number of seconds")
        }
        try log.set(.position, to: max(position, 0), for: episode)
        if position > 0 { try log.set(.lastHeardAt, to: store.now, for: episode) }
    }

    func setPlayed(_ isPlayed: Bool, forAllEpisodesOf id: FeedID) throws {
        let feed = try store.feeds.existingRecord(id: id).key
        for episode in try store.episodes.keys(ofFeed: feed) {
            try setPlayed(isPlayed, for: .episode(episode, feed: feed))
        }
    }

    /// Stores a player's position, and returns whether that finishes the episode.
    /// - Parameter duration: The length that the player reports.
    func recordProgress(_ position: TimeInterval, of id: EpisodeID, duration: TimeInterval?) throws -> Bool {
        let episode = try store.episodes.existingSummary(id: id)
        // A player reports NaN or zero until it knows, and infinity for a live stream.
        let measured = duration.flatMap { $0.isFinite && $0 > 0 ? $0 : nil }
        let isFinished = EpisodeEnding.contains(position, duration: measured ?? episode.clues.duration)
        // Adverts may have made the file longer than the feed says, so only the player's length resets the position.
        let isSurelyFinished = isFinished && measured != nil
        try setPosition(isSurelyFinished ? 0 : position, for: episode.subject)
        if isFinished { try finish(episode.subject) }
        return isFinished
    }

    func removeFromHistory(_ episode: ChangeSubject) throws {
        try log.clear(.lastHeardAt, for: episode)
        try log.clear(.finishedAt, for: episode)
    }

    func clearHistory() throws { try store.episodes.subjectsInHistory().forEach(removeFromHistory) }

    func dismiss(_ episode: ChangeSubject) throws { try log.set(.isDismissed, to: true, for: episode) }

    /// Returns how many episodes the inbox had.
    func dismissAll() throws -> Int {
        let episodes = try store.episodes.subjectsInInbox()
        try episodes.forEach(dismiss)
        return episodes.count
    }

    /// Takes the first episode off a queue, and returns it with its notes.
    func takeNext(fromQueue name: String) throws -> EpisodeList.Row? {
        let queue = try StoredQueue(name: name, store: store)
        guard let first = try queue.entries(limit: 1).first else { return nil }
        try queue.remove([first.episode])
        return try RowLoader(store: store, includesNotes: true).row(key: first.key)
    }
}

extension Database {
    /// Makes a change to each episode, all in one transaction.
    /// - Throws: ``LibraryError/Code/notFound`` if the library lacks one of them. None is then changed.
    func change(_ ids: [EpisodeID], _ change: @escaping @Sendable (ListeningEditor, ChangeSubject) throws -> Void)
        async throws
    {
        try await write { store in
            let editor = try ListeningEditor(store: store)
            for id in ids { try change(editor, store.episodes.existingSubject(id: id)) }
        }
    }
}
