import Foundation

/// Lets only so many requests go to one server at once. The others wait, and go in the order in which they came.
///
/// Each request brings its own limit, and starts when fewer than that many are under way, whoever has made them.
final class RequestLimiter: Sendable {
    private struct Waiter {
        let id = UUID()
        let server: String
        let limit: Int
    }

    private struct State {
        var runningCounts: [String: Int] = [:]
        var waiting: [(waiter: Waiter, continuation: CheckedContinuation<Void, any Error>)] = []

        mutating func takeSlot(for waiter: Waiter) -> Bool {
            guard runningCounts[waiter.server, default: 0] < waiter.limit else { return false }
            runningCounts[waiter.server, default: 0] += 1
            return true
        }
    }

    /// The one that all feeds, artwork and downloads of this process go through.
    static let shared = RequestLimiter()

    private let state = Guarded(State())

    /// Waits for a turn at the address's server, and keeps it while `request` runs. A limit below 1 counts as 1.
    /// - Throws: `CancellationError`, or what `request` throws.
    func withTurn<Value>(at url: URL, limit: Int, _ request: () async throws -> Value) async throws -> Value {
        let port = url.port.flatMap { [80, 443].contains($0) ? nil : ":\($0)" } ?? ""
        let waiter = Waiter(server: (url.host?.lowercased() ?? "") + port, limit: max(limit, 1))
        try await enter(waiter)
        defer { leave(waiter.server) }
        return try await request()
    }

    private func enter(_ waiter: Waiter) async throws {
        try await withTaskCancellationHandler {
            try await withCheckedThrowingContinuation { (continuation: CheckedContinuation<Void, any Error>) in
                let result = state.withLock { state -> Result<Void, any Error>? in
                    // The cancellation handler may already have run and found no waiter, and it does not run again.
                    if Task.isCancelled { return .failure(CancellationError()) }
                    if state.takeSlot(for: waiter) { return .success(()) }
                    state.waiting.append((waiter, continuation))
                    return nil
                }
                if let result { continuation.resume(with: result) }
            }
        } onCancel: {
            let cancelled = state.withLock { state in
                state.waiting.firstIndex { $0.waiter.id == waiter.id }.map { state.waiting.remove(at: $0) }
            }
            cancelled?.continuation.resume(throwing: CancellationError())
        }
    }

    private func leave(_ server: String) {
        let next = state.withLock { state -> CheckedContinuation<Void, any Error>? in
            let stillRunning = state.runningCounts[server, default: 1] - 1
            state.runningCounts[server] = stillRunning > 0 ? stillRunning : nil
            let index = state.waiting.firstIndex { $0.waiter.server == server && stillRunning < $0.waiter.limit }
            guard let index, state.takeSlot(for: state.waiting[index].waiter) else { return nil }
            return state.waiting.remove(at: index).continuation
        }
        next?.resume()
    }
}
