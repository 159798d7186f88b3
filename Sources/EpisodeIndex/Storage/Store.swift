import Foundation

/// Runs transactions on a writer and a reader, each on its own queue, so that reads go on during a write.
final class Store: @unchecked Sendable {
    // Declared first so that it closes first: the last connection to close folds the log into the file.
    private let reader: Connection
    private let writer: Connection
    private let readQueue = DispatchQueue(label: "EpisodeIndex.reader")
    private let writeQueue = DispatchQueue(label: "EpisodeIndex.writer")
    private let lock = NSLock()
    private var observers: [UUID: AsyncStream<Void>.Continuation] = [:]

    init(fileURL: URL, migrations: [String] = Schema.migrations) throws {
        writer = try IndexFile.open(fileURL, migrations: migrations)
        reader = try Connection(path: writer.path, isReadOnly: false)
        try reader.execute(script: "PRAGMA query_only = ON; PRAGMA cache_size = -16384")
        try SearchScore.register(on: reader)
    }

    /// `body` sees the file as it was at one moment.
    func read<Value: Sendable>(_ body: @escaping @Sendable (Connection) throws -> Value) async throws -> Value {
        try await Self.run(on: readQueue) { try self.reader.transaction(writes: false) { try body(self.reader) } }
    }

    /// All of `body` is stored, or none. A cancelled task's write is still made, so that no mark is lost with a view.
    func write<Value: Sendable>(_ body: @escaping @Sendable (Connection) throws -> Value) async throws -> Value {
        let value = try await Self.run(on: writeQueue) {
            try self.writer.transaction(writes: true) { try body(self.writer) }
        }
        for observer in lock.withLock({ Array(observers.values) }) { observer.yield() }
        return value
    }

    /// Fires at once, after each write, and twice a second for the sake of other processes' writes.
    func chancesOfChange() -> AsyncStream<Void> {
        let (stream, observer) = AsyncStream<Void>.makeStream(bufferingPolicy: .bufferingNewest(1))
        let id = UUID()
        lock.withLock { observers[id] = observer }
        let timer = Task {
            repeat { observer.yield() } while (try? await Task.sleep(for: .milliseconds(500))) != nil
        }
        observer.onTermination = { [weak self] _ in
            timer.cancel()
            self?.lock.withLock { _ = self?.observers.removeValue(forKey: id) }
        }
        return stream
    }

    private static func run<Value: Sendable>(on queue: DispatchQueue, _ work: @escaping @Sendable () throws -> Value)
        async throws -> Value
    {
        try await withCheckedThrowingContinuation { continuation in
            queue.async { continuation.resume(with: Result(catching: work)) }
        }
    }
}
