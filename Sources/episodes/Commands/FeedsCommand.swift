import EpisodeIndex
import EpisodeKit
import Foundation

struct FeedsCommand: Command {
    private struct Record: Encodable {
        let id: FeedID
        let title: String
        let source: URL?
        let episodeCount: Int
        let unplayedCount: Int
        let refreshedAt: String?
        let retryAfter: String?
        let lastError: String?
        let lastErrorCode: String?
        let isGone: Bool
    }

    let name = "feeds"
    let operands = ""
    let summary = "Print the subscriptions, with their unplayed counts."
    let options = [Option.json]

    func run(_ arguments: Arguments, console: Console) async throws {
        guard arguments.operands.isEmpty else { throw UsageError("feeds takes only options") }
        let subscriptions = try await Index(arguments).openIfPresent(console: console)?.subscriptions() ?? []
        if arguments.has(.json) {
            let records = subscriptions.map {
                Record(
                    id: $0.id, title: $0.feed.title, source: $0.source, episodeCount: $0.episodeCount,
                    unplayedCount: $0.unplayedCount,
                    refreshedAt: $0.refreshedAt.flatMap(Timestamp.text),
                    retryAfter: $0.retryAfter.flatMap(Timestamp.text),
                    lastError: $0.lastError?.description, lastErrorCode: $0.lastError?.code.rawValue, isGone: $0.isGone)
            }
            return try console.write(JSONText.encode(["feeds": records]))
        }
        guard !subscriptions.isEmpty else { return console.note("There are no subscriptions.") }
        let rows = [["ID      ", "UNPLAYED", "EPISODES", "TITLE"]] + subscriptions.map(Self.cells)
        let width = console.width
        for cells in rows {
            let lead = cells.dropLast().map { $0.padded(to: 8, alignsRight: true) + "  " }.joined()
            try console.print((lead + cells[3].withoutControlCharacters).fitted(to: width))
        }
    }

    private static func cells(for subscription: FeedSubscription) -> [String] {
        let title = subscription.title.orUntitled
        let trouble = subscription.lastError.map { " [\($0)]" } ?? ""
        return [
            subscription.id.shortText, grouped(subscription.unplayedCount), grouped(subscription.episodeCount),
            title + trouble,
        ]
    }
}
