/// One thing that `episodes` can do.
protocol Command: Sendable {
    var name: String { get }
    /// What follows the options in the usage line.
    var operands: String { get }
    var summary: String { get }
    var options: [Option] { get }

    /// On the main actor, `parse --jobs 1` never starts a thread, and so the allocator takes no locks.
    @MainActor func run(_ arguments: Arguments, console: Console) async throws
}

/// A wrong call, which ends with status 2.
struct UsageError: Error {
    let message: String

    init(_ message: String) { self.message = message }
}

/// A call that is well-formed and cannot be carried out, which ends with status 1.
struct CommandError: Error, CustomStringConvertible {
    let description: String

    init(_ description: String) { self.description = description }
}

struct Option: Hashable {
    let name: String
    /// The value's name in the help; nil for a flag.
    let value: String?
    let help: String

    init(_ name: String, _ value: String? = nil, help: String) {
        self.name = name
        self.value = value
        self.help = help
    }

    static let help = Option("--help", help: "Show this help.")
    static let version = Option("--version", help: "Show the version.")
    static let quiet = Option("--quiet", help: "Print no notes, diagnostics or progress; only errors.")
    static let database = Option(
        "--db", "PATH", help: "Use this index file. The default is $EPISODES_DB, else your data folder.")
    static let json = Option("--json", help: "Print JSON.")
    static let jobs = Option("--jobs", "N", help: "Work on N feeds at once.")

    static let universal: [Option] = [.database, .quiet, .help, .version]
}
