import EpisodeKit
import Foundation
import Testing

@testable import EpisodeIndex
@testable import EpisodeTestSupport

/// A library with one show, whose episodes are on a server of their own at `/1.mp3`, `/2.mp3` and so on.
struct DownloadHarness {
    let base: Harness
    let media = Server()

    var library: PodcastLibrary { base.library }
    var downloads: Downloads { base.library.downloads }
    /// The names of all files in the download folder.
    var files: [String] { Paths.files(in: downloads.folder).map(\.lastPathComponent) }

    init(episodes: ClosedRange<Int> = 1...1, configure: (inout PodcastLibrary.Configuration) -> Void = { _ in })
        async throws
    {
        base = try Harness {
            $0.downloads.retryDelay = 0
            configure(&$0)
        }
        media.route("*") { .file(audio(), for: $0) }
        try await base.subscribe(rss(episodes.map(item)))
    }

    func item(_ number: Int) -> Item {
        var item = Item(number)
        item.media = media.url("/\(number).mp3").absoluteString
        return item
    }

    func id(_ number: Int = 1) async throws -> EpisodeID {
        try #require(await base.rows().rows.first { $0.episode.title == "Episode \(number)" }).id
    }

    @discardableResult
    func fetch(_ number: Int = 1, to folder: URL? = nil) async throws -> EpisodeDownload {
        try #require(await downloads.fetch([id(number)], to: folder).first)
    }

    func download(_ number: Int = 1) async throws -> EpisodeDownload? { try await downloads.download(of: id(number)) }

    /// The numbers of the episodes that have a file, newest first.
    func downloaded() async throws -> [Int] {
        try await library.episodes(matching: .downloaded).titles.compactMap { Int($0.filter(\.isNumber)) }
    }
}

extension EpisodeDownload {
    var content: Data? { fileURL.flatMap { try? Data(contentsOf: $0) } }
}
