import EpisodeIndex
import EpisodeKit
import EpisodeService

struct ListsCommand: Command {
    private enum Action: String, CaseIterable {
        case save, remove, names
    }

    let name = "lists"
    let operands = "save NAME | remove NAME | names"
    let summary = "Save filters and an order under a name. 'list --list NAME' prints that list."
    var options: [Option] { [.json] + ListOptions.all }

    func run(_ arguments: Arguments, console: Console) async throws {
        let (action, rest) = try arguments.action(among: Action.allCases)
        guard rest.count == (action == .names ? 0 : 1) else {
            throw UsageError(action == .names ? "lists names takes only options" : "give one name")
        }
        let selection = try ListOptions.selection(from: arguments)
        if selection.grouping == .season || selection.grouping == .day {
            throw UsageError("a saved list has --group feed or none; give another when you print it")
        }
        let index = try Index(arguments, console: console)
        let names = try await index.withLibrary(to: action == .names ? .read : .write) { library in
            if action == .save {
                try await library.smartLists.save(SmartList(name: rest[0], query: selection.resolvedQuery(in: library)))
            } else if action == .remove {
                try await library.smartLists.remove(named: library.smartList(named: rest[0]).name)
            }
            return try await library.smartLists.all().map(\.name)
        }
        try await ListPrinter(console: console, printsJSON: arguments.has(.json)).print(names: names, as: "lists")
    }
}
