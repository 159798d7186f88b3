import EpisodeIndex
import EpisodeKit
import Foundation

enum Indexing {
    static func addRefreshAndSearch(_ files: [URL], in database: URL, words: String) async throws -> [String: Double] {
        let library = try PodcastLibrary(fileURL: database)
        var result: [String: Double] = [:]
        var added = 0
        result["add"] = try await elapsed { added = try await library.subscribe(to: files).counts.added }
        result["search"] = try await best(of: 3) {
            for word in words.split(separator: " ") { _ = try await library.search(String(word)) }
        }
        result["refresh"] = try await elapsed { try require(await library.refresh().counts == EpisodeCounts()) }
        result["episodes"] = Double(added)
        return result
    }

    /// The processor time of saving a player's position, with and without an observer of another show.
    static func savePositions(in database: URL) async throws -> [String: Double] {
        let library = try PodcastLibrary(fileURL: database)
        var generator = EpisodeGenerator()
        let feeds = (0...1).map { show in
            PodcastFeed(
                title: "Show \(show)", episodes: (0..<1200).map { generator.episode($0, ofShow: show, of: 1200) })
        }
        for feed in feeds { try await library.subscribe(to: ParsedFeed(feed: feed)) }

        func timeOfSaving() async throws -> Double {
            let start = cpuTime()
            for position in 1...300 {
                try await library.history.recordProgress(Double(position), of: feeds[0].episodes[0].id)
                // A player leaves time between saves, in which an observer does all its work.
                try await Task.sleep(nanoseconds: 2_000_000)
            }
            return cpuTime() - start
        }
        let alone = try await timeOfSaving()
        let (rowCounts, sink) = AsyncStream.makeStream(of: Int.self)
        let observer = Task {
            for try await list in library.observeEpisodes(matching: EpisodeQuery(feedIDs: [feeds[1].id])) {
                sink.yield(list.rowCount)
            }
        }
        defer { observer.cancel() }
        try require(await rowCounts.first { _ in true } == 1200)
        return ["alone": alone, "observed": try await timeOfSaving()]
    }
}
