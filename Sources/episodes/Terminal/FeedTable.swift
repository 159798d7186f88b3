import EpisodeIndex
import EpisodeKit

/// Prints subscriptions for people: ID, counts and title, fitted to the terminal.
struct FeedTable {
    private struct Row {
        let id: String
        let unplayed: String
        let episodes: String
        let title: String
    }

    private static let columnWidth = 8
    private static let header = Row(id: "ID", unplayed: "UNPLAYED", episodes: "EPISODES", title: "TITLE")

    let console: Console

    func print(_ subscriptions: [FeedSubscription]) async throws {
        let width = console.width
        let rows = [Self.header] + subscriptions.map(Self.row)
        let lines = rows.map { row in
            let cells = [
                row.id.padded(to: Self.columnWidth),
                row.unplayed.rightAligned(to: Self.columnWidth),
                row.episodes.rightAligned(to: Self.columnWidth),
                row.title.withoutControlCharacters,
            ]
            return cells.joined(separator: "  ").truncated(to: width)
        }
        try await console.print(lines: lines)
    }

    private static func row(for subscription: FeedSubscription) -> Row {
        var title = subscription.title.orUntitled
        if let error = subscription.lastError { title += " [\(error)]" }
        return Row(
            id: subscription.id.shortText, unplayed: subscription.unplayedCount.withCommas,
            episodes: subscription.episodeCount.withCommas, title: title)
    }
}
