import EpisodeIndex
import EpisodeService

struct FeedsCommand: Command {
    let name = "feeds"
    let operands = ""
    let summary = "Print the subscriptions, with their unplayed counts."
    let options = [Option.json]

    func run(_ arguments: Arguments, console: Console) async throws {
        guard arguments.operands.isEmpty else { throw UsageError("feeds takes only options") }
        let index = try Index(arguments, console: console)
        let subscriptions = try await index.withLibraryIfPresent(to: .read) { try await $0.subscriptions() } ?? []
        if arguments.has(.json) {
            try await console.write(FeedsDocument(subscriptions).jsonLine())
        } else if subscriptions.isEmpty {
            console.note("There are no subscriptions.")
        } else {
            try await FeedTable(console: console).print(subscriptions)
        }
    }
}
