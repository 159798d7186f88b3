import CEpisodeProcess
import EpisodeBase
import EpisodeKit
import EpisodeService
import Foundation

/// Data goes to standard output; notes, errors and progress go to standard error. Any thread may use it.
///
/// A write blocks while its reader is behind, so all writes are done on one queue, in the order of the calls.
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

    private let failed = Guarded(false)
    private let lastProgressTime = Guarded(ContinuousClock.now)

    private let queue = DispatchQueue(label: "episodes.console")
    /// Only the queue uses it.
    private var progressLineCount = 0

    /// Whether an error has been reported, which makes the exit status 1.
    var hasFailed: Bool { failed.withLock { $0 } }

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
    func print(_ text: String) async throws { try await write(Data((text + "\n").utf8)) }

    /// Prints any number of lines with one write.
    func print(lines: [String]) async throws {
        if !lines.isEmpty { try await print(lines.joined(separator: "\n")) }
    }

    /// Writes to standard output.
    /// - Throws: `ClosedPipe`, or `CommandError` for any other failure, such as a full disk.
    func write(_ data: Data) async throws {
        try await queue.run { try self.writeToStandardOutput(data) }
    }

    /// As ``write(_:)``, for a thread that may block, such as a `ListConsumer`'s. Never call it from a task.
    func writeBlocking(_ data: Data) throws {
        try queue.sync { try writeToStandardOutput(data) }
    }

    /// Returns once all earlier notes and errors are written. Call it before the process ends.
    func flush() async { await queue.run {} }

    /// Says something that is not an error, unless `--quiet` was given.
    func note(_ message: String) {
        if !isQuiet { report(message) }
    }

    /// Reports an error. The command may go on, and its exit status will be 1.
    func fail(_ message: String) {
        failed.withLock { $0 = true }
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
        guard done < total else { return showProgress([]) }
        let elapsed = ContinuousClock.now - lastProgressTime.withLock { $0 }
        if elapsed > .milliseconds(100) { showProgress(["\(verb) \(done) of \(total)"]) }
    }

    /// Shows lines on a terminal, in place of the last ones. Any other output removes them.
    func showProgress(_ lines: [String]) {
        guard showsProgress else { return }
        // A line that wraps could not be erased.
        let room = (width ?? 80) - 1
        let text = lines.map { $0.withoutControlCharacters.truncated(to: room) }.joined(separator: "\n")
        lastProgressTime.withLock { $0 = .now }
        queue.async { [self] in
            clearProgress()
            progressLineCount = lines.count
            writeToStandardError(text)
        }
    }

    private func report(_ message: String) {
        queue.async { [self] in
            clearProgress()
            writeToStandardError(message.withoutControlCharacters + "\n")
        }
    }

    // MARK: - On the queue

    private func writeToStandardOutput(_ data: Data) throws {
        if outputIsTerminal { clearProgress() }
        guard let code = Self.writeAll(data, to: STDOUT_FILENO) else { return }
        if code == EPIPE { throw ClosedPipe() }
        throw CommandError("the output cannot be written: \(String(cString: strerror(code)))")
    }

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
