import Foundation

/// Catches Ctrl-C and `kill` from now on, so that a command can finish what is in progress. A second signal ends it.
final class StopSignals {
    private static let numbers = [SIGINT, SIGTERM]

    private let signals: AsyncStream<Void>
    private let sources: [any DispatchSourceSignal]

    init() {
        let (signals, continuation) = AsyncStream<Void>.makeStream()
        self.signals = signals
        sources = Self.numbers.map { number in
            signal(number, SIG_IGN)
            let source = DispatchSource.makeSignalSource(signal: number, queue: .global())
            source.setEventHandler { @Sendable in
                if case .terminated = continuation.yield() { _exit(1) }
                continuation.finish()
            }
            source.resume()
            return source
        }
    }

    func wait() async {
        for await _ in signals { return }
    }
}
