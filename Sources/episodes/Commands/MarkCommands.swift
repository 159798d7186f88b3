import EpisodeIndex
import EpisodeKit
import Foundation

private let undo = Option("--undo", help: "Take the mark away.")

struct PlayedCommand: Command {
    private static let feed = Option("--feed", "FEED", help: "Mark every episode of this feed. May be repeated.")
    private static let position = Option(
        "--position", "TIME", help: "Store where to resume, such as 12:30, and mark as unplayed.")

    let name = "played"
    let operands = "ID..."
    let summary = "Mark episodes as played. The start of an ID is enough."
    let options = [undo, feed, position]

    func run(_ arguments: Arguments, console: Console) async throws {
        let position = try arguments.duration(Self.position)
        if position != nil, arguments.has(Self.feed) || arguments.has(undo) {
            throw UsageError("--position goes with episodes' IDs alone")
        }
        let ids =
            arguments.has(Self.feed)
            ? arguments.operands : try arguments.requireOperands("give an episode's ID, or --feed")
        let library = try Index(arguments).open()
        let isPlayed = !arguments.has(undo) && position == nil
        let verb = position != nil ? "Position stored" : isPlayed ? "Played" : "Unplayed"
        let feeds = try await library.subscriptions(named: arguments.all(Self.feed))
        for feed in feeds { try await library.setPlayed(isPlayed, forAllEpisodesOf: feed.id) }
        try await mark(ids, in: library, as: verb, console: console) { id in
            if let position { try await library.setPosition(position, for: id) }
            try await library.setPlayed(isPlayed, for: id)
        }
        for feed in feeds { try console.print("\(verb): all of \(feed.feed.title.withoutControlCharacters)") }
    }
}

struct StarCommand: Command {
    let name = "star"
    let operands = "ID..."
    let summary = "Star episodes."
    let options = [undo]

    func run(_ arguments: Arguments, console: Console) async throws {
        let ids = try arguments.requireOperands("give an episode's ID")
        let library = try Index(arguments).open()
        let isStarred = !arguments.has(undo)
        try await mark(ids, in: library, as: isStarred ? "Starred" : "Unstarred", console: console) {
            try await library.setStarred(isStarred, for: $0)
        }
    }
}

@MainActor private func mark(
    _ prefixes: [String], in library: PodcastLibrary, as verb: String, console: Console,
    change: (EpisodeID) async throws -> Void
) async throws {
    var titles: [String] = []
    for prefix in prefixes {
        await console.failingAlone {
            let id = try await library.episodeID(startingWith: prefix)
            try await change(id)
            titles.append(try await library.row(for: id)?.episode.title ?? "")
        }
    }
    for title in titles { try console.print("\(verb): \(title.withoutControlCharacters)") }
}
