import Foundation

/// The one connection that writes, on its own queue.
final class Writer: @unchecked Sendable {
    private static let longestWaitAtClosing = Duration.seconds(1)
    /// Well before the writer would make one itself.
    private static let pagesBetweenCheckpoints = 1500

    private let queue = DispatchQueue(label: "EpisodeIndex.writer")
    private let path: String
    private let version: Int
    /// Nil once closed. Like those below, it is used only on the queue.
    private var connection: Connection?
    private var hasWritten = false
    private var pagesSinceCheckpoint = 0
    private var checkpointer: Checkpointer?

    init(connection: Connection, version: Int) {
        self.connection = connection
        self.version = version
        path = connection.path
    }

    func write<Value: Sendable>(_ body: @escaping @Sendable (Connection) throws -> Value) async throws -> Value {
        try await queue.run { [self] in
            guard let db = connection else { throw LibraryError.closed(at: path) }
            // SQLite would go on writing to a file that nobody can open again.
            guard !db.fileHasMoved else {
                throw LibraryError(.storageFailed, "the index has been moved or deleted; open it again", source: path)
            }
            hasWritten = true
            let value = try db.writeTransaction {
                try db.checkFormat(is: version)
                let value = try body(db)
                try db.revisions.storeChangedTopics()
                return value
            }
            pagesSinceCheckpoint += db.takeCountOfWrittenPages()
            if pagesSinceCheckpoint >= Self.pagesBetweenCheckpoints {
                pagesSinceCheckpoint = 0
                checkpointer = checkpointer ?? (try? Checkpointer(path: path))
                checkpointer?.start()
            }
            return value
        }
    }

    /// If another process is in the middle of a read or a write, the rest of the log is left for it to fold in.
    func close() async throws {
        try await queue.run { [self] in
            guard let db = connection else { return }
            connection = nil
            checkpointer?.close()
            db.waitForLocks(upTo: hasWritten ? Self.longestWaitAtClosing : .zero)
            try db.run("PRAGMA wal_checkpoint(TRUNCATE)")
        }
    }
}
