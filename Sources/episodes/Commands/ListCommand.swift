import EpisodeKit

struct ListCommand: Command {
    let name = "list"
    let operands = "[INPUT...]"
    let summary = "Print sections and rows: of the inputs, or of the index when there are none."
    let options = [.json] + Selection.options

    func run(_ arguments: Arguments, console: Console) async throws {
        let list = try await Selection(arguments, console: console).list(includingNotes: arguments.has(.json))
        if arguments.has(.json) {
            try console.write(list.data(as: .json))
        } else {
            try ListTable(console: console).print(list)
        }
    }
}
