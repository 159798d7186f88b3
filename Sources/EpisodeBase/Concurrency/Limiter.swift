import Foundation

/// Lets only so many tasks do something at once. The others wait, and go in the order in which they came.
///
/// A task that is cancelled stops waiting at once. A limit below 1 counts as 1.
package final class Limiter: Sendable {
    private typealias Continuation = CheckedContinuation<Void, any Error>

    private struct State {
        var turns = TurnQueue<UUID>()
        var continuations: [UUID: Continuation] = [:]

        mutating func startNext() -> Continuation? {
            guard let ticket = turns.startNext() else { return nil }
            return continuations.removeValue(forKey: ticket)
        }
    }

    private let limit: Int
    private let state = Guarded(State())

    /// - Parameter limit: The limit of each task that brings none of its own.
    package init(limit: Int = 1) { self.limit = limit }

    package var waitingCount: Int { state.withLock { $0.turns.waitingCount } }

    /// Waits until fewer tasks than the limit have a turn, and keeps one while `work` runs.
    /// - Throws: `CancellationError` if the task is cancelled before its turn, or what `work` throws.
    package func withTurn<Value>(limit: Int? = nil, _ work: () async throws -> Value) async throws -> Value {
        try await waitForTurn(limit: limit ?? self.limit)
        defer { endTurn() }
        return try await work()
    }

    private func waitForTurn(limit: Int) async throws {
        let ticket = UUID()
        try await withTaskCancellationHandler {
            try await withCheckedThrowingContinuation { (continuation: Continuation) in
                enqueue(ticket, limit: limit, continuation: continuation)
                // The handler runs only once, and may have done so before there was a waiter to find.
                if Task.isCancelled { cancel(ticket) }
                state.withLock { $0.startNext() }?.resume()
            }
        } onCancel: {
            cancel(ticket)
        }
    }

    private func enqueue(_ ticket: UUID, limit: Int, continuation: Continuation) {
        state.withLock { state in
            state.turns.enqueue(ticket, limit: limit)
            state.continuations[ticket] = continuation
        }
    }

    private func cancel(_ ticket: UUID) {
        let continuation = state.withLock { state in
            state.turns.remove(ticket)
            return state.continuations.removeValue(forKey: ticket)
        }
        continuation?.resume(throwing: CancellationError())
    }

    private func endTurn() {
        let next = state.withLock { state in
            state.turns.finishOne()
            return state.startNext()
        }
        next?.resume()
    }
}
