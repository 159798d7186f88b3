import EpisodeIndex
import EpisodeKit
import EpisodeService

// In each of these, a prefix that fails is reported and left out of the result, and the others are still done.
extension PodcastLibrary {
    /// Calls `body` with each episode whose ID starts with one of the prefixes, and returns its results.
    func forEachEpisode<Value>(
        _ prefixes: [String], console: Console, body: (EpisodeID) async throws -> Value
    ) async -> [Value] {
        var values: [Value] = []
        for prefix in prefixes {
            do {
                values.append(try await body(episodeID(startingWith: prefix)))
            } catch {
                console.fail(error)
            }
        }
        return values
    }

    /// Applies a change to each of those episodes, and returns their titles.
    func markEpisodes(
        _ prefixes: [String], console: Console, change: (EpisodeID) async throws -> Void
    ) async -> [String] {
        await forEachEpisode(prefixes, console: console) { id in
            try await change(id)
            return try await row(for: id)?.episode.title ?? ""
        }
    }

    /// The IDs of those episodes.
    func episodeIDs(startingWith prefixes: [String], console: Console) async -> [EpisodeID] {
        await forEachEpisode(prefixes, console: console) { $0 }
    }
}
