import EpisodeIndex
import EpisodeKit
import EpisodeService
import Foundation

struct BookmarkCommand: Command {
    private enum Action: String, CaseIterable {
        case add, remove, list
    }

    private static let time = Option(
        "--at", "TIME", help: "For add: the moment, such as 12:30. The default is the position.")
    private static let note = Option("--note", "TEXT", help: "For add: what to remember.")

    let name = "bookmark"
    let operands = "add ID | remove BOOKMARK | list [ID]"
    let summary = "Mark a moment in an episode, or print the bookmarks."
    let options = [time, note, .json]

    func run(_ arguments: Arguments, console: Console) async throws {
        let (action, rest) = try arguments.action(among: Action.allCases)
        guard rest.count == 1 || (rest.isEmpty && action == .list) else { throw UsageError("give one ID") }
        if action != .add, arguments.has(Self.time) || arguments.has(Self.note) {
            throw UsageError("--at and --note go with bookmark add")
        }
        let time = try arguments.value(Self.time, as: .duration)
        let index = try Index(arguments, console: console)
        let document = try await index.withLibrary(to: action == .list ? .read : .write) { library in
            let bookmarks: [Bookmark]
            switch action {
            case .add:
                let id = try await library.episodeID(startingWith: rest[0])
                let position = try await library.row(for: id)?.state?.position ?? 0
                bookmarks = [Bookmark(episodeID: id, time: time ?? position, note: arguments.text(Self.note))]
                try await library.bookmarks.save(bookmarks[0])
            case .remove:
                bookmarks = [try await library.bookmark(startingWith: rest[0])]
                try await library.bookmarks.remove(bookmarks[0])
            case .list:
                bookmarks = try await library.bookmarks.all(
                    in: rest.isEmpty ? nil : library.episodeID(startingWith: rest[0]))
            }
            return try await BookmarksDocument(bookmarks, in: library)
        }
        if arguments.has(.json) { return try await console.write(document.jsonLine()) }
        let lines = document.bookmarks.map { entry in
            let fields = [
                String(entry.id.prefix(8)), entry.timeSeconds.clockText, entry.episodeTitle.orUntitled, entry.note,
            ]
            let line = (action == .remove ? "Removed: " : "") + fields.compactMap { $0 }.joined(separator: "  ")
            return line.withoutControlCharacters
        }
        try await console.print(lines: lines)
        if document.bookmarks.isEmpty { console.note("There are no bookmarks.") }
    }
}
