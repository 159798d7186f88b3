import Foundation

/// Lets only so many requests go to one host at once. The others wait their turn.
final class HostGate: @unchecked Sendable {
    private let limit: Int
    private let lock = NSLock()
    private var running: [String: Int] = [:]
    private var waiting: [(ticket: UUID, host: String, continuation: CheckedContinuation<Void, any Error>)] = []

    init(limit: Int) { self.limit = max(limit, 1) }

    func enter(_ host: String) async throws {
        let ticket = UUID()
        try await withTaskCancellationHandler {
            try await withCheckedThrowingContinuation { (continuation: CheckedContinuation<Void, any Error>) in
                let outcome: Result<Void, any Error>? = lock.withLock {
                    if Task.isCancelled { return .failure(CancellationError()) }
                    guard running[host, default: 0] < limit else {
                        waiting.append((ticket, host, continuation))
                        return nil
                    }
                    running[host, default: 0] += 1
                    return .success(())
                }
                if let outcome { continuation.resume(with: outcome) }
            }
        } onCancel: {
            let waiter = lock.withLock { waiting.firstIndex { $0.ticket == ticket }.map { waiting.remove(at: $0) } }
            waiter?.continuation.resume(throwing: CancellationError())
        }
    }

    func leave(_ host: String) {
        let next: CheckedContinuation<Void, any Error>? = lock.withLock {
            if let index = waiting.firstIndex(where: { $0.host == host }) {
                return waiting.remove(at: index).continuation
            }
            running[host] = running[host].flatMap { $0 > 1 ? $0 - 1 : nil }
            return nil
        }
        next?.resume()
    }
}
