import EpisodeIndex
import EpisodeKit

struct RemoveCommand: Command {
    private static let withdrawn = Option(
        "--withdrawn", help: "Keep the feeds, and remove only the unstarred episodes that have left them.")

    let name = "remove"
    let operands = "FEED..."
    let summary = "Unsubscribe from feeds, named by ID, address or title, and forget their episodes."
    let options = [withdrawn]

    func run(_ arguments: Arguments, console: Console) async throws {
        let names = try arguments.requireOperands("name a feed by its ID, its address or its title")
        let library = try Index(arguments).open()
        var lines: [String] = []
        for name in names {
            await console.failingAlone {
                for subscription in try await library.subscriptions(named: [name]) {
                    let title = subscription.feed.title.withoutControlCharacters
                    if arguments.has(Self.withdrawn) {
                        lines.append(
                            "Removed \(counted(try await library.purgeWithdrawnEpisodes(from: subscription.id), "episode")) of \(title)"
                        )
                    } else {
                        try await library.unsubscribe(from: subscription.id)
                        lines.append("Removed \(title) (\(counted(subscription.episodeCount, "episode")))")
                    }
                }
            }
        }
        for line in lines { try console.print(line) }
    }
}
