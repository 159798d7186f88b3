import EpisodeKit

/// All that a listener has set, as records for other devices: subscriptions, marks, positions, history, queues,
/// bookmarks, folders, settings, smart lists and your own data.
///
/// Libraries that pass each other their changes end up the same, however late, often or out of order those arrive.
public struct LibraryChanges: Sendable {
    /// How far a library's changes have been read. Store it as JSON, or as its text.
    public struct Cursor: RawRepresentable, Sendable, Hashable, Codable {
        /// The text to store.
        public let rawValue: String
        /// Accepts any text. A cursor that is not this library's reads from the beginning.
        public init(rawValue: String) { self.rawValue = rawValue }
    }

    /// Some of a library's changes, the oldest first.
    public struct Batch: Sendable, Hashable {
        /// Empty when there are no more.
        public let changes: [LibraryChange]
        /// Where to go on, once these have been delivered.
        public let cursor: Cursor
    }

    let database: Database

    /// The changes that have been stored since a cursor, also those that came from other devices. Each field has only its
    /// latest change.
    /// - Parameters:
    ///   - cursor: Nil for all changes.
    ///   - limit: The most changes to return; at least one is, if there is any.
    public func since(_ cursor: Cursor?, limit: Int = 1000) async throws -> Batch {
        try await database.read { db in
            let prefix = try ChangeLog(db: db).device + "-"
            var start: Int64 = 0
            if let text = cursor?.rawValue, text.hasPrefix(prefix), let sequence = Int64(text.dropFirst(prefix.count)) {
                // If the cursor is ahead of the log, the file has been put back to an earlier copy.
                let last: Int64 = try db.value("SELECT seq FROM sqlite_sequence WHERE name = 'changes'") ?? 0
                if sequence <= last { start = sequence }
            }
            var exporter = ChangeExporter(db: db)
            let found = try exporter.changes(where: "sequence > \(start)", limit: max(limit, 1))
            let end = found.last?.sequence ?? start
            return Batch(changes: found.map(\.change), cursor: Cursor(rawValue: prefix + String(end)))
        }
    }

    /// Merges another library's changes into this one, in one transaction. The newest change to each field wins.
    ///
    /// It fetches nothing: a feed that is added has no episodes until it is refreshed. A change for an episode that is not
    /// here yet waits for it. A feed that is removed loses its downloads, and its marks wait. No change leads to a file.
    @discardableResult
    public func apply(_ changes: [LibraryChange]) async throws -> AppliedChanges {
        try await database.write { try ChangeApplier(db: $0).apply(changes) }
    }
}

/// What ``LibraryChanges/apply(_:)`` has done.
public struct AppliedChanges: Sendable, Hashable {
    /// How many of the changes were newer than the library's own, waiting ones too.
    public internal(set) var appliedCount = 0
    /// How many are for episodes that the library does not have.
    public internal(set) var waitingCount = 0
    /// How many made no sense, such as a negative position, and were left out.
    public internal(set) var skippedCount = 0
    /// The feeds that are new. Refresh them to get their episodes.
    public internal(set) var addedFeedIDs: [FeedID] = []
    /// The feeds that another device has unsubscribed from.
    public internal(set) var removedFeedIDs: [FeedID] = []

    package var removedFeeds: [RefreshReport.Entry] = []
    package var matchedEpisodeCount = 0
    package var waitingEpisodeCount = 0
}

extension PodcastLibrary {
    /// What to exchange with other devices.
    public var changes: LibraryChanges { LibraryChanges(database: database) }
}
