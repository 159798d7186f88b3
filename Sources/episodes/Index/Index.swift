import EpisodeIndex
import EpisodeKit
import Foundation

/// The index file that a command works on.
struct Index {
    static let timeout = Option("--timeout", "SECONDS", help: "Give up on a server after this long. The default is 60.")
    static let pages = Option("--pages", "N", help: "Follow next-page links, to at most N pages of each feed.")
    static let force = Option(
        "--force", help: "Read feeds even if they seem unchanged, are gone, or asked for a pause.")
    static let fetchOptions: [Option] = [.json, .jobs, timeout, pages, InputReader.maximumBytes]

    let fileURL: URL
    let refreshOptions: RefreshOptions
    private(set) var configuration = PodcastLibrary.Configuration()

    init(_ arguments: Arguments) throws {
        fileURL =
            try arguments.value(.database, wanted: "a file's path") { $0.isEmpty ? nil : URL(fileURLWithPath: $0) }
            ?? Self.defaultFileURL
        refreshOptions = RefreshOptions(
            maximumPages: try arguments.number(Self.pages, atLeast: 1) ?? 1, isForced: arguments.has(Self.force))
        if let jobs = try arguments.number(.jobs, atLeast: 1) { configuration.maximumConcurrentFeeds = jobs }
        if let seconds = try arguments.value(
            Self.timeout, wanted: "a number of seconds", { Double($0).flatMap { $0 > 0 ? $0 : nil } })
        {
            configuration.timeout = seconds
        }
        if let limit = try arguments.number(InputReader.maximumBytes) {
            (configuration.parser.limits.maximumBytes, configuration.maximumDownloadBytes) = (limit, limit)
        }
    }

    func openOrCreate() throws -> PodcastLibrary { try PodcastLibrary(fileURL: fileURL, configuration: configuration) }

    /// Only `add` creates the file, so that a mistyped path leaves nothing behind.
    func open() throws -> PodcastLibrary {
        guard exists else { throw CommandError(absence) }
        return try openOrCreate()
    }

    /// For commands to which no index is the same as an empty one.
    func openIfPresent(console: Console) throws -> PodcastLibrary? {
        if exists { return try openOrCreate() }
        console.note(absence)
        return nil
    }

    private var exists: Bool { FileManager.default.fileExists(atPath: fileURL.path) }

    private var absence: String { "\(fileURL.path): there is no index yet; 'episodes add' makes one" }

    private static var defaultFileURL: URL {
        let environment = ProcessInfo.processInfo.environment.filter { !$0.value.isEmpty }
        if let path = environment["EPISODES_DB"] { return URL(fileURLWithPath: path) }
        #if os(Linux)
            let usual = "/.local/share"
        #else
            let usual = "/Library/Application Support"
        #endif
        let folder = environment["XDG_DATA_HOME"] ?? (environment["HOME"] ?? NSHomeDirectory()) + usual
        return URL(fileURLWithPath: folder + "/episodes/index.sqlite")
    }
}
