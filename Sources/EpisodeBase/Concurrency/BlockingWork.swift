import Foundation

/// Carries a task's cancellation to work on a dispatch queue, where `Task.isCancelled` knows nothing of it.
package final class CancellationFlag: Sendable {
    private let isSet = Guarded(false)

    package init() {}

    package var isCancelled: Bool { isSet.withLock { $0 } }

    package func cancel() { isSet.withLock { $0 = true } }
}

extension DispatchQueue {
    /// Runs work that blocks, such as SQLite's, without holding one of Swift concurrency's few threads. The work is
    /// done even if the task is cancelled.
    package func run<Value: Sendable>(_ work: @escaping @Sendable () throws -> Value) async throws -> Value {
        try await withCheckedThrowingContinuation { continuation in
            self.async { continuation.resume(with: Result(catching: work)) }
        }
    }

    /// The same, for work that cannot fail.
    package func run<Value: Sendable>(_ work: @escaping @Sendable () -> Value) async -> Value {
        await withCheckedContinuation { continuation in
            self.async { continuation.resume(returning: work()) }
        }
    }

    /// The same, for work that stops when the task is cancelled.
    package func runCancellable<Value: Sendable>(
        _ work: @escaping @Sendable (CancellationFlag) throws -> Value
    ) async throws -> Value {
        let flag = CancellationFlag()
        return try await withTaskCancellationHandler {
            try await run { try work(flag) }
        } onCancel: {
            flag.cancel()
        }
    }
}
