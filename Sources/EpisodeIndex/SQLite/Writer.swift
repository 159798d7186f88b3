import EpisodeBase
import Foundation

/// The one connection that writes, on its own queue.
final class Writer: @unchecked Sendable {
    /// A write that may share its transaction with others.
    private struct BatchedWrite {
        /// Makes the changes, and returns what tells the caller of them once they are committed.
        let run: (Connection) throws -> () -> Void
        let fail: (any Error) -> Void
    }

    private static let longestWaitAtClosing = Duration.seconds(1)
    private let queue = DispatchQueue(label: "EpisodeIndex.writer")
    private let path: String
    private let version: Int
    private let suspension: WriteSuspension
    private let batchLock = NSLock()
    private var batch: [BatchedWrite] = []

    /// Nil once closed. Like those below, it is used only on the queue.
    private var connection: Connection?
    private var hasWritten = false
    private var waitsForDisk = true

    private var checkpointer: Checkpointer?

    init(connection: Connection, version: Int, suspension: WriteSuspension) throws {
        self.connection = connection
        self.suspension = suspension
        self.version = version
        path = connection.path
        checkpointer = try Checkpointer(for: connection)
        // An upgrade may have left a long log.
        checkpointer?.runIfLogIsLong()
    }

    func write<Value: Sendable>(_ body: @escaping @Sendable (Connection) throws -> Value) async throws -> Value {
        try await queue.run { [self] in try transaction(waitingForDisk: true, body) }
    }

    func writeBlocking(_ body: (Connection) throws -> Void) throws {
        try queue.sync { try transaction(waitingForDisk: true, body) }
    }

    /// Writes that wait for their turn together share one transaction, which does not wait for the disk.
    func writeInBatch<Value: Sendable>(_ body: @escaping @Sendable (Connection) throws -> Value) async throws -> Value {
        try await withCheckedThrowingContinuation { continuation in
            let write = BatchedWrite(
                run: { db in
                    let value = try body(db)
                    return { continuation.resume(returning: value) }
                },
                fail: { continuation.resume(throwing: $0) })
            batchLock.withLock { batch.append(write) }
            queue.async { [self] in
                let writes = batchLock.withLock {
                    defer { batch = [] }
                    return batch
                }
                if !writes.isEmpty { commit(writes) }
            }
        }
    }

    /// Closing has done the same, so this then does nothing.
    func waitForDisk() async throws { try await queue.run { [self] in try connection?.syncLog() } }

    /// Waits for the writes that have been asked for.
    func waitUntilIdle() async {
        await queue.run {}
    }

    /// If another process is in the middle of a read or a write, the rest of the log is left for it to fold in.
    func close() async throws {
        try await queue.run { [self] in
            guard let db = connection else { return }
            connection = nil
            defer { checkpointer = nil }
            try db.syncLog()
            try checkpointer?.run(waitingUpTo: hasWritten ? Self.longestWaitAtClosing : .zero)
        }
    }

    private func commit(_ writes: [BatchedWrite]) {
        do {
            let completions = try transaction(waitingForDisk: false) { db in try writes.map { try $0.run(db) } }
            for complete in completions { complete() }
        } catch  where writes.count == 1 || (error as? LibraryError)?.code == .busy {
            for write in writes { write.fail(error) }
        } catch {
            // One's failure must not be the others'.
            for write in writes { commit([write]) }
        }
    }

    private func transaction<Value>(waitingForDisk: Bool, _ body: (Connection) throws -> Value) throws -> Value {
        guard let db = connection else { throw LibraryError.closed(at: path) }
        try suspension.checkAllowsWrites()
        // SQLite would go on writing to a file that nobody can open again.
        guard !db.fileHasMoved else {
            throw LibraryError(.storageFailed, "the index has been moved or deleted; open it again", source: path)
        }
        hasWritten = true
        if waitingForDisk != waitsForDisk {
            try db.execute(script: "PRAGMA synchronous = \(waitingForDisk ? "FULL" : "NORMAL")")
            waitsForDisk = waitingForDisk
        }
        defer { db.credentialKeeper?.removeUnusedCredentials(in: db) }
        let value = try db.writeTransaction {
            try db.checkFormat(is: version)
            let value = try body(db)
            try db.revisions.storeChangedTopics()
            return value
        }
        checkpointer?.runIfLogIsLong()
        return value
    }
}
