import EpisodeIndex
import EpisodeKit
import EpisodeService

struct RemoveCommand: Command {
    private static let withdrawn = Option(
        "--withdrawn",
        help:
            "Keep the feeds, and remove only the episodes that have left them, unless starred, queued, bookmarked or downloaded."
    )
    private static let keepInProgress = Option(
        "--keep-in-progress", help: "With --withdrawn: also keep episodes that are in progress.")

    let name = "remove"
    let operands = "FEED..."
    let summary = "Unsubscribe from feeds, named by ID, address or title, and forget their episodes."
    let options = [withdrawn, keepInProgress]

    func run(_ arguments: Arguments, console: Console) async throws {
        let names = try arguments.requireOperands("name a feed by its ID, its address or its title")
        if arguments.has(Self.keepInProgress), !arguments.has(Self.withdrawn) {
            throw UsageError("--keep-in-progress goes with --withdrawn")
        }
        let lines = try await Index(arguments, console: console).withLibrary(to: .write) { library in
            var lines: [String] = []
            // Each name is looked up alone, so that a wrong one does not stop the others.
            for name in names {
                do {
                    for feed in try await library.subscriptions(named: [name]) {
                        lines.append(try await remove(feed, as: arguments, from: library))
                    }
                } catch {
                    console.fail(error)
                }
            }
            return lines
        }
        try await console.print(lines: lines)
    }

    /// Returns a line that says what was removed.
    private func remove(
        _ feed: FeedSubscription, as arguments: Arguments, from library: PodcastLibrary
    ) async throws -> String {
        let title = feed.title.withoutControlCharacters
        if arguments.has(Self.withdrawn) {
            let count = try await library.purgeWithdrawnEpisodes(
                from: feed.id, keepingInProgress: arguments.has(Self.keepInProgress))
            return "Removed \(counted(count, "episode")) of \(title)"
        }
        try await library.unsubscribe(from: feed.id)
        return "Removed \(title) (\(counted(feed.episodeCount, "episode")))"
    }
}
