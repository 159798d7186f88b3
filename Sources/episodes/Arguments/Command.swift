import EpisodeService

/// One thing that `episodes` can do.
protocol Command: Sendable {
    var name: String { get }
    /// What follows the options in the usage line.
    var operands: String { get }
    var summary: String { get }
    var options: [Option] { get }
    /// Whether it runs until it is stopped.
    var isLongRunning: Bool { get }

    /// Runs on the cooperative pool, so whatever reads or writes a file goes through ``runBlocking(_:)``.
    func run(_ arguments: Arguments, console: Console) async throws
}

extension Command {
    var isLongRunning: Bool { false }
}
