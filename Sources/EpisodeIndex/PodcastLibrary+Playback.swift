import EpisodeKit
import Foundation

extension PodcastLibrary {
    /// Marks an episode as played or not. Its position stays.
    public func setPlayed(_ isPlayed: Bool, for id: EpisodeID) async throws {
        try await set("is_played", to: isPlayed, for: id)
    }

    /// Stars an episode, or takes its star away.
    public func setStarred(_ isStarred: Bool, for id: EpisodeID) async throws {
        try await set("is_starred", to: isStarred, for: id)
    }

    /// Remembers where to resume an episode, in seconds from its start.
    public func setPosition(_ position: TimeInterval, for id: EpisodeID) async throws {
        // A player reports NaN while it has no item, which must not wipe the listener's place.
        guard position.isFinite else {
            throw LibraryError(.invalidArgument, "a position must be a finite number of seconds")
        }
        try await set("position", to: max(position, 0), for: id)
    }

    /// Marks every episode of a feed as played or not.
    public func setPlayed(_ isPlayed: Bool, forAllEpisodesOf id: FeedID) async throws {
        try await store.write { db in
            try db.setState("is_played", to: isPlayed, where: "feed", is: db.existingFeed(id: id).key)
        }
    }

    private func set(_ column: String, to value: some SQLValue & Sendable, for id: EpisodeID) async throws {
        try await store.write { db in
            try db.setState(column, to: value, where: "id", is: id.rawValue)
            if db.changeCount == 0 { throw LibraryError.noEpisode(id) }
        }
    }
}

extension Connection {
    fileprivate func setState(_ column: String, to value: any SQLValue, where key: String, is match: any SQLValue)
        throws
    {
        try run(
            """
            INSERT INTO states (episode, feed, \(column)) SELECT key, feed, ?1 FROM episodes WHERE \(key) = ?2
            ON CONFLICT (episode) DO UPDATE SET \(column) = ?1
            """, [value, match])
    }
}
