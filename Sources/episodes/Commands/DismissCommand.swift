import EpisodeIndex
import EpisodeKit
import EpisodeService

struct DismissCommand: Command {
    private static let all = Option("--all", help: "Empty the inbox.")

    let name = "dismiss"
    let operands = "ID..."
    let summary = "Take episodes out of the inbox, and leave them unplayed. 'list --inbox' prints it."
    let options = [all]

    func run(_ arguments: Arguments, console: Console) async throws {
        let hasIDs = !arguments.operands.isEmpty
        if hasIDs, arguments.has(Self.all) { throw UsageError("give episodes' IDs or --all, but not both") }
        if !hasIDs, !arguments.has(Self.all) { throw UsageError("give episodes' IDs, or --all") }
        let names = try await Index(arguments, console: console).withLibrary(to: .write) { library in
            if arguments.has(Self.all) { return [counted(try await library.inbox.dismissAll(), "episode")] }
            return await library.markEpisodes(arguments.operands, console: console) {
                try await library.inbox.dismiss([$0])
            }
        }
        for name in names { try await console.print("Dismissed: \(name.withoutControlCharacters)") }
    }
}
