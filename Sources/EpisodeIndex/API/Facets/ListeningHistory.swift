import EpisodeKit
import Foundation

/// When each episode was last heard and finished. List it with ``EpisodeQuery/history``.
public struct ListeningHistory: Sendable {
    /// Many listeners skip the credits.
    private static let longestEnding: TimeInterval = 30
    private static let shareOfEnding = 0.02

    let database: Database

    /// Stores how far a player has come. Call it every few seconds, and when the player pauses or ends.
    ///
    /// An episode is finished within 30 seconds of its end, or within its last 2% if that is less. It is then played,
    /// and leaves the inbox and every queue. Hearing a played episode again does not make it unplayed.
    /// - Parameters:
    ///   - position: In seconds from the start.
    ///   - id: The episode.
    ///   - duration: The length that the player has found. With it, a finished episode's position goes back to zero.
    ///     Without it the feed's length is used, and the position stays, since adverts may have made the file longer.
    /// - Returns: Whether the episode is finished.
    /// - Throws: ``LibraryError/Code/notFound`` if the library has no such episode, and
    ///   ``LibraryError/Code/invalidArgument`` if the position is not finite.
    @discardableResult
    public func recordProgress(_ position: TimeInterval, of id: EpisodeID, duration: TimeInterval? = nil) async throws
        -> Bool
    {
        // A player reports NaN or zero until it knows, and infinity for a live stream.
        let measured = duration.flatMap { $0.isFinite && $0 > 0 ? $0 : nil }
        return try await database.write { db in
            let episode = try db.episodes.existingSummary(id: id)
            let listener = try Listener(db: db)
            let isFinished = position.isFinite && Self.isEnd(position, of: measured ?? episode.clues.duration)
            try listener.setPosition(isFinished && measured != nil ? 0 : position, for: episode.subject)
            if isFinished { try listener.finish(episode.subject) }
            return isFinished
        }
    }

    /// Forgets when these episodes were heard. Their marks and positions stay.
    /// - Throws: ``LibraryError/Code/notFound`` if the library lacks one of them. None is then removed.
    public func remove(_ ids: [EpisodeID]) async throws {
        try await database.change(ids) { try Self.forget($1, in: $0.log) }
    }

    /// Forgets when any episode was heard. Marks and positions stay.
    public func removeAll() async throws {
        try await database.write { db in
            let log = try ChangeLog(db: db)
            for episode in try db.episodes.subjects(
                where: "key IN (SELECT episode FROM playback WHERE heard_at NOT NULL)")
            {
                try Self.forget(episode, in: log)
            }
        }
    }

    private static func forget(_ episode: ChangeSubject, in log: ChangeLog) throws {
        try log.set(.lastHeardAt, to: SQLValue.null, for: episode)
        try log.set(.finishedAt, to: SQLValue.null, for: episode)
    }

    package static func isEnd(_ position: TimeInterval, of duration: TimeInterval?) -> Bool {
        guard let duration, duration > 0 else { return false }
        return position >= duration - min(longestEnding, duration * shareOfEnding)
    }
}

extension PodcastLibrary {
    /// What has been heard, and the call with which a player says so.
    public var history: ListeningHistory { ListeningHistory(database: database) }
}
