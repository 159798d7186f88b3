import EpisodeService

/// The text of `--help`.
enum Help {
    private struct Entry {
        let term: String
        let meaning: String
    }

    static func overview(of commands: [any Command]) -> String {
        let entries = commands.map { Entry(term: $0.name, meaning: $0.summary) }
        return """
            Turns podcast feeds into episode lists.

            Usage: episodes COMMAND [OPTIONS]

            \(table(of: entries))

            An INPUT is a feed file, a folder of them, or - for standard input.
            'episodes COMMAND --help' lists a command's options; 'episodes --version' shows the version.
            The exit status is 0, 1 when anything failed, or 2 for a wrong call.
            """
    }

    static func page(for command: any Command) -> String {
        let entries = (command.options + Option.universal).map { Entry(term: $0.usage, meaning: $0.summary) }
        return """
            \(command.summary)

            Usage: episodes \(command.name) [OPTIONS] \(command.operands)

            \(table(of: entries))
            """
    }

    private static func table(of entries: [Entry]) -> String {
        let width = entries.map(\.term.count).max() ?? 0
        return entries.map { "  \($0.term.padded(to: width))  \($0.meaning)" }.joined(separator: "\n")
    }
}
