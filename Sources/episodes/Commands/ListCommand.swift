import EpisodeKit

struct ListCommand: Command {
    let name = "list"
    let operands = "[INPUT...]"
    let summary = "Print sections and rows: of the inputs, or of the index when there are none."
    let options = [.json] + Selection.options

    func run(_ arguments: Arguments, console: Console) async throws {
        let list = try await Selection(arguments, console: console).list(includingNotes: arguments.has(.json))
        if arguments.has(.json) { return try console.write(list.data(as: .json)) }
        try ListTable(console: console).print(list)
        if list.sections.isEmpty, Filters.options.contains(where: arguments.has) {
            console.note("No episode passes these filters.")
        }
    }
}
