import Foundation

/// Copies the write-ahead log into the file beside the writer, which would otherwise stop to do so. When many feeds
/// are added, all else waits for the writer, and this saves a tenth of the time.
///
/// The writer still does what is left whenever the log is long, so a failure here costs only time.
final class Checkpointer: @unchecked Sendable {
    private let queue = DispatchQueue(label: "EpisodeIndex.checkpoints")
    /// Used only on the queue, and nil once closed.
    private var connection: Connection?

    init(path: String) throws {
        connection = try Connection(path: path, access: .readWrite)
        try connection?.execute(script: "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
    }

    /// Returns at once.
    func start() {
        queue.async { [self] in try? connection?.run("PRAGMA wal_checkpoint(PASSIVE)") }
    }

    /// Waits for the checkpoint that is under way.
    func close() { queue.sync { connection = nil } }
}
