import CEpisodeProcess
import EpisodeKit
import Foundation

/// The `episodes` command: picks a command, runs it, and turns the outcome into an exit status.
@main
enum Episodes {
    static let version = "1.0.0"

    static let commands: [any Command] = [
        ParseCommand(), ListCommand(), ExportCommand(), AddCommand(), RemoveCommand(), FeedsCommand(), RefreshCommand(),
        SearchCommand(), PlayedCommand(), StarCommand(),
    ]

    static func main() async {
        // A closed pipe and a file-size limit are errors to handle, not reasons to die.
        signal(SIGPIPE, SIG_IGN)
        signal(SIGXFSZ, SIG_IGN)
        ek_keep_freed_memory()
        let words = Array(CommandLine.arguments.dropFirst())
        let console = Console()
        do {
            try await run(words, console: console)
        } catch let error as UsageError {
            let command = commands.first { $0.name == words.first }.map { $0.name + " " } ?? ""
            console.fail(error.message)
            console.note("Try 'episodes \(command)--help'.")
            exit(2)
        } catch is Console.ClosedPipe {
            // The reader has all that it wants.
        } catch {
            console.fail("\(error)")
        }
        exit(console.hasFailed ? 1 : 0)
    }

    @MainActor private static func run(_ words: [String], console: Console) async throws {
        guard let name = words.first else { throw UsageError("name a command") }
        if name == "--version" { return try console.print("episodes \(version)") }
        if ["--help", "-h", "help"].contains(name) {
            let command = commands.first { $0.name == words.dropFirst().first }
            return try console.print(command.map(Help.page) ?? Help.overview(of: commands))
        }
        guard let command = commands.first(where: { $0.name == name }) else {
            throw UsageError(
                name.hasPrefix("-") ? "the command comes first, and then its options" : "there is no command “\(name)”")
        }
        let arguments = try Arguments(words.dropFirst(), accepting: command.options + Option.universal)
        if arguments.has(.help) { return try console.print(Help.page(for: command)) }
        if arguments.has(.version) { return try console.print("episodes \(version)") }
        console.isQuiet = arguments.has(.quiet)
        try await command.run(arguments, console: console)
    }
}
