enum Help {
    static func overview(of commands: [any Command]) -> String {
        """
        Turns podcast feeds into episode lists.

        Usage: episodes COMMAND [OPTIONS]

        \(table(commands.map { ($0.name, $0.summary) }))

        An INPUT is a feed file, a folder of them, or - for standard input.
        'episodes COMMAND --help' lists a command's options; 'episodes --version' shows the version.
        The exit status is 0, 1 when anything failed, or 2 for a wrong call.
        """
    }

    static func page(for command: any Command) -> String {
        let options = (command.options + Option.universal).map {
            ($0.name + ($0.value.map { " " + $0 } ?? ""), $0.help)
        }
        return
            "\(command.summary)\n\nUsage: episodes \(command.name) [OPTIONS] \(command.operands)\n\n\(table(options))"
    }

    private static func table(_ rows: [(String, String)]) -> String {
        let width = rows.map(\.0.count).max() ?? 0
        return rows.map { "  \($0.padded(to: width))  \($1)" }.joined(separator: "\n")
    }
}
