import EpisodeBase
import Foundation

/// Whether a library may write, and the work that has to be stopped before it may not.
///
/// Suspending has two steps, as stopped work still writes down how far it has got.
final class WriteSuspension: Sendable {
    private struct Work: Sendable {
        let cancel: @Sendable () -> Void
        let wait: @Sendable () async -> Void
    }

    private struct State {
        /// Names the suspension that is wanted; nil if there is none.
        var request: UUID?
        var refusesWrites = false
        var work: [UUID: Work] = [:]
    }

    private let path: String
    private let state = Guarded(State())

    init(path: String) { self.path = path }

    var isRequested: Bool { state.withLock { $0.request != nil } }

    func checkAllowsWrites() throws {
        if state.withLock({ $0.refusesWrites }) { throw LibraryError.suspended(at: path) }
    }

    /// Has no effect if ``resume()`` is called before it has returned.
    /// - Parameter finishWrites: Is the last that may write.
    func suspend(after finishWrites: () async -> Void) async {
        let (request, work) = state.withLock { state in
            state.request = state.request ?? UUID()
            return (state.request, Array(state.work.values))
        }
        for item in work { item.cancel() }
        for item in work { await item.wait() }
        await finishWrites()
        state.withLock { if $0.request == request { $0.refusesWrites = true } }
    }

    func resume() {
        state.withLock { state in
            state.request = nil
            state.refusesWrites = false
        }
    }

    /// Runs work that holds a lock between its writes. A suspension cancels it, and waits for it.
    /// - Throws: ``LibraryError/Code/suspended`` if that has happened, or what `body` throws.
    func stopping<Value: Sendable>(_ body: @escaping @Sendable () async throws -> Value) async throws -> Value {
        let id = UUID()
        let task = try state.withLock { state in
            guard state.request == nil else { throw LibraryError.suspended(at: path) }
            let task = Task(operation: body)
            state.work[id] = Work(cancel: { task.cancel() }, wait: { _ = await task.result })
            return task
        }
        defer { state.withLock { $0.work[id] = nil } }
        do {
            return try await withTaskCancellationHandler {
                try await task.value
            } onCancel: {
                task.cancel()
            }
        } catch is CancellationError where !Task.isCancelled {
            throw LibraryError.suspended(at: path)
        }
    }
}
