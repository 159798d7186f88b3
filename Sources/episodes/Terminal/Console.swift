import CEpisodeProcess
import EpisodeKit
import EpisodeService
import Foundation

/// Data goes to standard output; notes, errors and progress go to standard error. Any thread may use it.
final class Console: @unchecked Sendable {
    /// Nobody reads standard output any more.
    struct ClosedPipe: Error {}

    /// Goes back to the start of the line and erases it.
    private static let eraseLine = "\r\u{1B}[K"
    private static let moveUp = "\u{1B}[A"

    /// Set once, before a command runs.
    var isQuiet = false

    private let outputIsTerminal = isatty(STDOUT_FILENO) == 1
    private let errorsAreTerminal = isatty(STDERR_FILENO) == 1

    /// Guards the properties below, and keeps writes from different threads apart.
    private let lock = NSLock()
    private var failed = false
    private var progressLineCount = 0
    private var lastProgressTime = ContinuousClock.now

    /// Whether an error has been reported, which makes the exit status 1.
    var hasFailed: Bool { lock.withLock { failed } }

    /// The terminal's columns; nil when the output goes elsewhere and `COLUMNS` sets none.
    var width: Int? {
        if let text = ProcessInfo.processInfo.environment["COLUMNS"], let columns = Int(text), columns > 0 {
            return columns
        }
        let columns = Int(ek_terminal_columns())
        return columns > 0 ? columns : nil
    }

    /// Whether output may be bold or dim. See https://no-color.org.
    var usesStyles: Bool {
        let environment = ProcessInfo.processInfo.environment
        return outputIsTerminal && environment["NO_COLOR", default: ""].isEmpty && environment["TERM"] != "dumb"
    }

    var showsProgress: Bool { errorsAreTerminal && !isQuiet }

    /// Writes a line to standard output as it is, so the caller must remove control characters from a feed's text.
    func print(_ text: String) throws { try write(Data((text + "\n").utf8)) }

    /// Writes to standard output.
    /// - Throws: `ClosedPipe`, or `CommandError` for any other failure, such as a full disk.
    func write(_ data: Data) throws {
        try lock.withLock {
            if outputIsTerminal { clearProgress() }
            guard let code = Self.writeAll(data, to: STDOUT_FILENO) else { return }
            if code == EPIPE { throw ClosedPipe() }
            throw CommandError("the output cannot be written: \(String(cString: strerror(code)))")
        }
    }

    /// Says something that is not an error, unless `--quiet` was given.
    func note(_ message: String) {
        if !isQuiet { report(message) }
    }

    /// Reports an error. The command may go on, and its exit status will be 1.
    func fail(_ message: String) {
        lock.withLock { failed = true }
        report("episodes: " + message)
    }

    /// Reports an error in its own words, with the command that helps if there is one.
    func fail(_ error: any Error) {
        switch error as? NameError {
        case .unknownFeed: fail("\(error); 'episodes feeds' lists them")
        case .unknownEpisode: fail("\(error); 'episodes list' shows the IDs")
        default: fail("\(error)")
        }
    }

    /// Shows a count on a terminal, at most ten times a second, and removes it when all is done.
    func progress(_ verb: String, done: Int, of total: Int) {
        let isDue = lock.withLock { done >= total || ContinuousClock.now - lastProgressTime > .milliseconds(100) }
        if isDue { showProgress(done >= total ? [] : ["\(verb) \(done) of \(total)"]) }
    }

    /// Shows lines on a terminal, in place of the last ones. Any other output removes them.
    func showProgress(_ lines: [String]) {
        guard showsProgress else { return }
        // A line that wraps could not be erased.
        let room = (width ?? 80) - 1
        lock.withLock {
            clearProgress()
            lastProgressTime = .now
            progressLineCount = lines.count
            writeToStandardError(lines.map { $0.withoutControlCharacters.truncated(to: room) }.joined(separator: "\n"))
        }
    }

    private func report(_ message: String) {
        lock.withLock {
            clearProgress()
            writeToStandardError(message.withoutControlCharacters + "\n")
        }
    }

    /// The caller holds the lock.
    private func clearProgress() {
        writeToStandardError(Array(repeating: Self.eraseLine, count: progressLineCount).joined(separator: Self.moveUp))
        progressLineCount = 0
    }

    /// A failure is ignored, since there is nowhere left to report it.
    private func writeToStandardError(_ text: String) {
        _ = Self.writeAll(Data(text.utf8), to: STDERR_FILENO)
    }

    /// Returns `errno` if a write fails, and nil once every byte is written.
    private static func writeAll(_ data: Data, to descriptor: Int32) -> Int32? {
        // Apple systems refuse a write of 2 GiB or more.
        let largestWrite = 1 << 30
        var rest = data
        while !rest.isEmpty {
            let count = rest.withUnsafeBytes {
                Foundation.write(descriptor, $0.baseAddress, min($0.count, largestWrite))
            }
            if count >= 0 {
                rest = rest.dropFirst(count)
            } else if errno == EAGAIN {
                // The parent process has made the descriptor non-blocking, and its reader is behind.
                usleep(1000)
            } else if errno != EINTR {
                return errno
            }
        }
        return nil
    }
}
