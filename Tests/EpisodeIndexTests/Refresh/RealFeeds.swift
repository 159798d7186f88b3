import EpisodeKit
import Foundation

@testable import EpisodeIndex
@testable import EpisodeTestSupport

/// The published feeds in the folder that `EPISODEKIT_MOVES` names.
enum RealFeeds {
    static let folder = ProcessInfo.processInfo.environment["EPISODEKIT_MOVES"]

    /// Whole feeds take minutes in a debug build, so there each is cut to its first episodes.
    #if DEBUG
        private static let mostEpisodes = 25
    #else
        private static let mostEpisodes = Int.max
    #endif

    static var areWhole: Bool { mostEpisodes == Int.max }

    /// The episodes of each feed.
    static func episodes() throws -> [[EpisodeClues]] { try loaded.get() }

    private static let loaded = Result {
        let files = Paths.files(in: URL(fileURLWithPath: folder ?? "")).filter { $0.pathExtension == "xml" }
        return try files.map { Array(try FeedParser().parse(contentsOf: $0).feed.clues.prefix(mostEpisodes)) }
    }
}
