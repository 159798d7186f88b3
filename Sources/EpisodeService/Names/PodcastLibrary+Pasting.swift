import EpisodeIndex
import EpisodeKit

extension PodcastLibrary {
    /// Subscribes to what a pasted text leads to, if that leaves nothing to choose. A failure is in the entry.
    package func subscribe(toOnlyPodcastAt text: String) async throws -> RefreshReport.Entry {
        do {
            let found = try await findFeeds(for: text)
            let podcasts = found.filter(\.isPodcast)
            if podcasts.count == 1 { return try await entry(forSubscribingTo: podcasts[0]) }
            // A feed that is named directly is taken as it is, even before its first episode.
            if found.count == 1, !found[0].isLinkedFromPage { return try await entry(forSubscribingTo: found[0]) }

            let choices = (podcasts.isEmpty ? found : podcasts).map { "“\($0.feed.title.prefix(80))”" }.joined(
                separator: ", ")
            let problem = podcasts.isEmpty ? "links to no podcast, only to" : "links to several podcasts:"
            throw LibraryError(
                .invalidArgument, "the page \(problem) \(choices); 'episodes preview' shows their addresses")
        } catch let error as LibraryError {
            return RefreshReport.Entry(outcome: .failed, error: error)
        }
    }
}
