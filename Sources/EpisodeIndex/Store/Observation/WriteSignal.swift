import Foundation

/// Wakes observers when the file may have changed.
final class WriteSignal: @unchecked Sendable {
    /// Nothing announces another process's writes, so observers also look at this interval.
    private static let pollingIntervalInNanoseconds: UInt64 = 500_000_000

    private let lock = NSLock()
    private var listeners: [UUID: AsyncStream<Void>.Continuation] = [:]
    private var isFinished = false

    var listenerCount: Int { lock.withLock { listeners.count } }

    /// Fires at once, after each write, and twice a second. Wake-ups that wait to be read become one.
    func wakeUps() -> AsyncStream<Void> {
        let (stream, listener) = AsyncStream<Void>.makeStream(bufferingPolicy: .bufferingNewest(1))
        let id = UUID()
        let isListening = lock.withLock {
            if !isFinished { listeners[id] = listener }
            return !isFinished
        }
        let timer = Task {
            while true {
                listener.yield()
                try await Task.sleep(nanoseconds: Self.pollingIntervalInNanoseconds)
            }
        }
        listener.onTermination = { [weak self] _ in
            timer.cancel()
            self?.removeListener(id)
        }
        if !isListening { listener.finish() }
        return stream
    }

    func send() {
        for listener in lock.withLock({ Array(listeners.values) }) { listener.yield() }
    }

    /// Ends every stream, now and from now on.
    func finish() {
        let all = lock.withLock {
            isFinished = true
            return Array(listeners.values)
        }
        for listener in all { listener.finish() }
    }

    private func removeListener(_ id: UUID) { lock.withLock { listeners[id] = nil } }
}
