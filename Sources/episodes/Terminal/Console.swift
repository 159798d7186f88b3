import CEpisodeProcess
import EpisodeKit
import Foundation

/// Data goes to standard output; notes, errors and progress go to standard error.
final class Console: @unchecked Sendable {
    /// Nobody reads standard output any more.
    struct ClosedPipe: Error {}

    /// Set once, before a command runs.
    var isQuiet = false
    let isTerminal = isatty(STDOUT_FILENO) == 1

    private let showsProgress = isatty(STDERR_FILENO) == 1
    private let lock = NSLock()
    private var failed = false
    private var isProgressShown = false
    private var lastProgress = ContinuousClock.now

    var hasFailed: Bool { lock.withLock { failed } }

    /// The terminal's columns; nil when the output goes elsewhere and `COLUMNS` sets none.
    var width: Int? {
        if let columns = ProcessInfo.processInfo.environment["COLUMNS"].flatMap(Int.init), columns > 0 {
            return columns
        }
        let columns = Int(ek_terminal_columns())
        return columns > 0 ? columns : nil
    }

    var usesStyles: Bool {
        let environment = ProcessInfo.processInfo.environment
        return isTerminal && environment["NO_COLOR", default: ""].isEmpty && environment["TERM"] != "dumb"
    }

    /// The caller has cleaned any text that came from a feed.
    func print(_ text: String) throws { try write(Data((text + "\n").utf8)) }

    func write(_ data: Data) throws {
        try lock.withLock {
            if isTerminal { clearProgress() }
            let code = Self.send(data, to: STDOUT_FILENO)
            if code == EPIPE { throw ClosedPipe() }
            if code != 0 { throw CommandError("the output cannot be written: \(String(cString: strerror(code)))") }
        }
    }

    func note(_ message: String) { if !isQuiet { report(message) } }

    /// Reports an error, which makes the exit status 1.
    func fail(_ message: String) {
        lock.withLock { failed = true }
        report("episodes: " + message)
    }

    /// Reports an error of `work` and goes on, so that the other operands are still done.
    @MainActor func failingAlone(_ work: () async throws -> Void) async {
        do { try await work() } catch { fail("\(error)") }
    }

    /// Shows a count on a terminal, at most ten times a second, and removes it when all is done.
    func progress(_ verb: String, done: Int, of total: Int) {
        guard showsProgress, !isQuiet else { return }
        lock.withLock {
            guard done < total else { return clearProgress() }
            guard ContinuousClock.now - lastProgress > .milliseconds(100) else { return }
            (lastProgress, isProgressShown) = (.now, true)
            Self.send(Data("\r\u{1B}[K\(verb) \(done) of \(total)".utf8), to: STDERR_FILENO)
        }
    }

    private func report(_ message: String) {
        lock.withLock {
            clearProgress()
            Self.send(Data((message.withoutControlCharacters + "\n").utf8), to: STDERR_FILENO)
        }
    }

    private func clearProgress() {
        if isProgressShown { Self.send(Data("\r\u{1B}[K".utf8), to: STDERR_FILENO) }
        isProgressShown = false
    }

    /// Returns zero, or the error's number.
    @discardableResult
    private static func send(_ data: Data, to descriptor: Int32) -> Int32 {
        data.withUnsafeBytes { bytes in
            var sent = 0
            while let base = bytes.baseAddress, sent < bytes.count {
                let count = Foundation.write(descriptor, base + sent, min(bytes.count - sent, 1 << 30))
                if count < 0, errno == EAGAIN { usleep(1000) } else if count < 0, errno != EINTR { return errno }
                sent += max(count, 0)
            }
            return 0
        }
    }
}
