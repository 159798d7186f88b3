import EpisodeIndex
import EpisodeKit
import Foundation

enum Indexing {
    struct WrongResult: Error {}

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

    /// Feeds of 1,000 episodes. Words follow Zipf's law, and at any size five episodes have the rare one.
    static func fill(_ database: URL, episodeCount: Int) async throws -> [String: Double] {
        let library = try PodcastLibrary(fileURL: database)
        var seed: UInt64 = 1
        func words(_ count: Int) -> String {
            (0..<count).map { _ in
                seed = seed &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
                let rank = Int(pow(50_000, Double(seed >> 11) / 0x1p53))
                return rank == 1 ? "common" : "w" + String(rank, radix: 36)
            }.joined(separator: " ")
        }
        for show in 0..<episodeCount / 1000 {
            let episodes = (0..<1000).map { number in
                let age = Double(number * 259_200 + show * 211)
                var episode = PodcastEpisode(
                    title: words(6), guid: "\(show)-\(number)",
                    publishedAt: Date(timeIntervalSince1970: 1_700_000_000 - age), duration: 1800,
                    enclosureURL: URL(string: "https://media.example.com/\(show)/\(number).mp3"))
                episode.description = words(40) + ((show * 1000 + number) % (episodeCount / 5) == 500 ? " rare" : "")
                return episode
            }
            try await library.subscribe(to: ParsedFeed(feed: PodcastFeed(title: "Show \(show)", episodes: episodes)))
        }
        return [:]
    }

    static func use(_ database: URL) async throws -> [String: Double] {
        let library = try PodcastLibrary(fileURL: database)
        let byFeed = EpisodeQuery(limitPerFeed: 10, limit: 50)
        var timeline = EpisodeQuery(isPlayed: false, limit: 50)
        timeline.groupsByFeed = false
        var older = timeline
        older.publishedBefore = Date(timeIntervalSince1970: 1_550_000_000)
        let halfway = try await library.page(of: older)
        var marked = halfway.list.rows.map(\.id)[...]
        let steps: [String: () async throws -> Void] = [
            "First screen, by feed": { try require(await library.episodes(matching: byFeed).rowCount == 50) },
            "First screen, unplayed by date": {
                try require(await library.episodes(matching: timeline).rowCount == 50)
            },
            "Further page, halfway down": {
                try require(await library.page(of: timeline, after: halfway.next).list.rowCount == 50)
            },
            "Mark one played": { try await library.setPlayed(true, for: marked.removeFirst()) },
            "Search for a rare word": { try require(await library.search("rare").rowCount == 5) },
            "Search for a common word": { try require(await library.search("common").rowCount == 50) },
        ]
        var result: [String: Double] = [:]
        for (name, step) in steps { result[name] = try await best(of: 20, step) }
        return result
    }

    private static func best(of count: Int, _ work: () async throws -> Void) async throws -> Double {
        var best = Double.infinity
        for _ in 0..<count { best = min(best, try await elapsed(work)) }
        return best
    }

    private static func require(_ holds: Bool) throws { if !holds { throw WrongResult() } }
}
