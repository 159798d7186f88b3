import EpisodeIndex
import EpisodeKit
import EpisodeService

struct SearchCommand: Command {
    private static let limit = Option("--limit", "N", help: "At most N rows. The default is 50.")

    let name = "search"
    let operands = "WORDS..."
    let summary = "Search the index's titles, shows, people and notes."
    let options = [.json, .notes, limit] + Filters.options

    func run(_ arguments: Arguments, console: Console) async throws {
        let words = try arguments.requireOperands("give the words to search for").joined(separator: " ")
        let printsJSON = arguments.has(.json)
        let options = ExportOptions(includesDisplayNotes: try arguments.wantsDisplayNotes())
        var selection = try Filters.selection(from: arguments)
        selection.query.limit = try arguments.number(Self.limit)
        selection.query.includesNotes = printsJSON
        let found = try await Index(arguments, console: console).withLibraryIfPresent(to: .read) { library in
            try await selection.search(for: words, in: library)
        }
        let result = found ?? SearchResult()
        let list = result.list
        if printsJSON {
            try console.write(result.jsonLine(options: options))
            return
        }
        try ListTable(console: console).consume(list)
        if list.rowCount == 0 {
            let advice = result.suggestion.map { " Did you mean “\($0)”?" } ?? ""
            console.note("Nothing was found." + advice)
        }
        if !arguments.has(Self.limit), list.rowCount == PodcastLibrary.defaultSearchLimit {
            console.note("These are the best matches; --limit gives more.")
        }
    }
}
