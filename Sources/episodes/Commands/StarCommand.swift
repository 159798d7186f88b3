import EpisodeIndex
import EpisodeKit
import EpisodeService

struct StarCommand: Command {
    let name = "star"
    let operands = "ID..."
    let summary = "Star episodes."
    let options = [Option.undo]

    func run(_ arguments: Arguments, console: Console) async throws {
        let prefixes = try arguments.requireOperands("give an episode's ID")
        let isStarred = !arguments.has(.undo)
        let titles = try await Index(arguments, console: console).withLibrary(to: .write) { library in
            await library.markEpisodes(prefixes, console: console) { id in
                try await library.setStarred(isStarred, for: id)
            }
        }
        let label = isStarred ? "Starred" : "Unstarred"
        for title in titles { try await console.print("\(label): \(title.withoutControlCharacters)") }
    }
}
