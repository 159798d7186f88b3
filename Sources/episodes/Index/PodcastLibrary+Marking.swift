import EpisodeIndex
import EpisodeKit
import EpisodeService

extension PodcastLibrary {
    /// Applies a change to each episode whose ID starts with one of the prefixes, and returns those episodes' titles.
    ///
    /// A prefix that fails is reported, and the others are still done.
    func markEpisodes(
        _ prefixes: [String], console: Console, change: (EpisodeID) async throws -> Void
    ) async -> [String] {
        var titles: [String] = []
        for prefix in prefixes {
            do {
                let id = try await episodeID(startingWith: prefix)
                try await change(id)
                let title = try await row(for: id)?.episode.title
                titles.append(title ?? "")
            } catch {
                console.fail(error)
            }
        }
        return titles
    }

    /// The episodes whose IDs start with the prefixes. A prefix that fails is reported, and left out.
    func episodeIDs(startingWith prefixes: [String], console: Console) async -> [EpisodeID] {
        var ids: [EpisodeID] = []
        for prefix in prefixes {
            do {
                ids.append(try await episodeID(startingWith: prefix))
            } catch {
                console.fail(error)
            }
        }
        return ids
    }
}
