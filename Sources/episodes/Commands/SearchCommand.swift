import EpisodeIndex
import EpisodeKit

struct SearchCommand: Command {
    private static let limit = Option("--limit", "N", help: "At most N rows. The default is 50.")

    let name = "search"
    let operands = "WORDS..."
    let summary = "Search the index's titles, shows, people and notes."
    let options = [.json, limit] + Filters.options

    func run(_ arguments: Arguments, console: Console) async throws {
        let words = try arguments.requireOperands("give the words to search for").joined(separator: " ")
        var query = try Filters.query(from: arguments)
        query.limit = try arguments.number(Self.limit)
        query.includesNotes = arguments.has(.json)
        var list = EpisodeList()
        if let library = try Index(arguments).openIfPresent(console: console) {
            query.feedIDs = try await Filters.feedIDs(from: arguments, in: library)
            list = try await library.search(words, within: query)
        }
        if arguments.has(.json) { return try console.write(list.data(as: .json)) }
        try ListTable(console: console).print(list)
        if list.rowCount == 0 { console.note("Nothing was found.") }
        if query.limit == nil, list.rowCount == PodcastLibrary.defaultSearchLimit {
            console.note("These are the best matches; --limit gives more.")
        }
    }
}
