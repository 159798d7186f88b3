import EpisodeKit
import Foundation

/// What a listener does, as the changes that it takes. It works inside the caller's transaction.
struct Listener {
    let db: Connection
    let log: ChangeLog

    init(db: Connection) throws {
        self.db = db
        log = try ChangeLog(db: db)
    }

    /// A played episode leaves every queue.
    func setPlayed(_ isPlayed: Bool, for episode: ChangeSubject) throws {
        try log.set(.isPlayed, to: isPlayed, for: episode)
        guard isPlayed else { return }
        for entry in try log.entries(.queues, of: episode) {
            try log.set(KeyedFields.queues[entry.key], to: SQLValue.null, for: episode)
        }
    }

    /// As ``setPlayed(_:for:)``, for an episode that has just been heard to its end.
    func finish(_ episode: ChangeSubject) throws {
        let now = Date()
        try setPlayed(true, for: episode)
        try log.set(.lastHeardAt, to: now, for: episode)
        try log.set(.finishedAt, to: now, for: episode)
    }

    /// Gives an episode each of its twin's changes that is later than its own.
    func mergeChanges(of twin: ChangeSubject, into episode: ChangeSubject) throws {
        for change in try log.changes(of: twin) { try merge(change, into: episode) }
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
            if case .feed(let feed) = subject, let source = try db.feeds.record(key: feed)?.source {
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
        if position > 0 { try log.set(.lastHeardAt, to: Date(), for: episode) }
    }
}

extension Database {
    /// Makes a change to each episode, all in one transaction.
    /// - Throws: ``LibraryError/Code/notFound`` if the library lacks one of them. None is then changed.
    func change(_ ids: [EpisodeID], _ change: @escaping @Sendable (Listener, ChangeSubject) throws -> Void) async throws
    {
        try await write { db in
            let listener = try Listener(db: db)
            for id in ids { try change(listener, db.episodes.existingSubject(id: id)) }
        }
    }
}
