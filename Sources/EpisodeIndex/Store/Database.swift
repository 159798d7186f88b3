import Foundation

/// An open index: one writer and a pool of readers, so that reads go on during a write and beside each other.
final class Database: Sendable {
    let file: IndexFile
    let writeSignal = WriteSignal()
    let readers: ReaderPool
    let suspension: WriteSuspension
    /// Nil when the index is open only for reading.
    private let writer: Writer?

    /// Opens a file for writing. It is created if it is missing, and migrated if it is older.
    init(writing file: IndexFile, migrator: Migrator = Migrator(), credentialStore: (any CredentialStore)? = nil) throws
    {
        self.file = file
        suspension = WriteSuspension(path: file.path)
        let connection = try file.openWriter(migrator: migrator)
        connection.credentialKeeper = credentialStore.map(CredentialKeeper.init)
        try connection.credentialKeeper?.takePasswords(from: connection)
        try FeedFileRelocator(db: connection, index: file.url).run()
        writer = try Writer(connection: connection, version: migrator.latestVersion, suspension: suspension)
        readers = try ReaderPool(file: file, mayWrite: true, version: migrator.latestVersion)
    }

    /// Opens a file without ever changing it. An older format is read from a migrated copy.
    init(reading original: IndexFile, migrator: Migrator = Migrator()) throws {
        file = try original.inLatestFormat(migrator: migrator)
        suspension = WriteSuspension(path: file.path)
        writer = nil
        readers = try ReaderPool(file: file, mayWrite: false, version: migrator.latestVersion)
    }

    /// `body` sees the file as it was at one moment. It stops with `CancellationError` when the task is cancelled.
    func read<Value: Sendable>(_ body: @escaping @Sendable (Connection) throws -> Value) async throws -> Value {
        try await readers.read(body)
    }

    /// As ``read(_:)``, for a short read whose caller has promised a result also to a cancelled task.
    func readIgnoringCancellation<Value: Sendable>(_ body: @escaping @Sendable (Connection) throws -> Value)
        async throws -> Value
    {
        try await Task { try await read(body) }.value
    }

    /// All of `body` is stored, or none. A cancelled task's write is still made, so that no mark is lost with a view.
    func write<Value: Sendable>(_ body: @escaping @Sendable (Connection) throws -> Value) async throws -> Value {
        let value = try await requireWriter().write(body)
        writeSignal.send()
        return value
    }

    /// As ``write(_:)``, for a caller that cannot suspend.
    func writeBlocking(_ body: (Connection) throws -> Void) throws {
        try requireWriter().writeBlocking(body)
        writeSignal.send()
    }

    /// As ``write(_:)``, for one of many large writes. `body` may run twice. A kill does not undo the write, but until
    /// ``waitForDisk()`` a power cut may.
    func writeInBatch<Value: Sendable>(_ body: @escaping @Sendable (Connection) throws -> Value) async throws -> Value {
        let value = try await requireWriter().writeInBatch(body)
        writeSignal.send()
        return value
    }

    func waitForDisk() async throws { try await writer?.waitForDisk() }

    /// Throws unless a write could be made, so that a refresh does not download what it cannot store.
    func checkIsWritable() throws {
        _ = try requireWriter()
        try suspension.checkAllowsWrites()
    }

    /// Returns once this process holds no lock for writing, and will take none.
    func suspendWrites() async {
        await suspension.suspend { await writer?.waitUntilIdle() }
        // Another write may have begun just before the refusals did.
        await writer?.waitUntilIdle()
    }

    func resumeWrites() {
        suspension.resume()
        writeSignal.send()
    }

    /// Waits for the calls that are under way, and folds the write-ahead log into the file.
    func close() async throws {
        writeSignal.finish()
        await readers.close()
        try await writer?.close()
    }

    private func requireWriter() throws -> Writer {
        guard let writer else { throw LibraryError.readOnly(at: file.path) }
        return writer
    }
}
