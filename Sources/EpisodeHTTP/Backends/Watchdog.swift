import Foundation

/// Keeps a request to its timeouts. It stands before the real receiver, to see when the reply moves.
struct Watchdog: ResponseReceiver {
    private static let usableTimeouts: ClosedRange<TimeInterval> = 0.001...1_000_000

    private let request: StreamingRequest
    private let receiver: any ResponseReceiver
    private let start = ContinuousClock.now
    /// Nil while the receiver is at work, since a slow disk is not the server's silence.
    private let silentSince = Guarded<ContinuousClock.Instant?>(.now)

    init(_ request: StreamingRequest, before receiver: any ResponseReceiver) {
        self.request = request
        self.receiver = receiver
    }

    func receive(head: ResponseHead) throws { try notingActivity { try receiver.receive(head: head) } }

    func receive(body: Data) throws { try notingActivity { try receiver.receive(body: body) } }

    /// Ends only by throwing: ``TransportError`` when a timeout has passed, or `CancellationError`.
    func watch() async throws {
        let timeout = request.timeout.map(Self.usable)
        let stallTimeout = Self.usable(request.stallTimeout)
        while true {
            let now = ContinuousClock.now
            let timeLeft = (timeout ?? .infinity) - (now - start) / .seconds(1)
            let silenceLeft = stallTimeout - (now - (silentSince.withLock { $0 } ?? now)) / .seconds(1)
            if let timeout, timeLeft <= 0 { throw timedOut("took more than", timeout) }
            if silenceLeft <= 0 { throw timedOut("sent nothing for", stallTimeout) }
            try await Task.sleep(nanoseconds: UInt64(min(timeLeft, silenceLeft) * 1e9))
        }
    }

    private func notingActivity(_ work: () throws -> Void) rethrows {
        silentSince.withLock { $0 = nil }
        defer { silentSince.withLock { $0 = .now } }
        try work()
    }

    private func timedOut(_ fault: String, _ seconds: TimeInterval) -> TransportError {
        TransportError(
            .timedOut, host: request.url.host, reason: "the server \(fault) \(String(format: "%g", seconds)) seconds")
    }

    private static func usable(_ timeout: TimeInterval) -> TimeInterval {
        // NaN fails this test too.
        guard timeout >= usableTimeouts.lowerBound else { return usableTimeouts.lowerBound }
        return min(timeout, usableTimeouts.upperBound)
    }
}
