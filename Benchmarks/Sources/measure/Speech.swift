import EpisodeIndex
import EpisodeKit
import Foundation

/// Reading transcripts, and searching a generated library of any number of hours.
enum Speech {
    private static let cuesPerHour = 900
    private static let wordsPerCue = 10
    private static let episodesPerFeed = 100
    /// As in English, some common words have an apostrophe.
    private static let vocabulary = (0..<50_000).map { [5, 7, 15].contains($0) ? "w\($0)'s" : "w\($0)" }

    static func read(_ files: [URL]) throws -> [String: Double] {
        var result = ["seconds": 0.0, "cues": 0]
        for file in files {
            let data = try Data(contentsOf: file)
            var cueCount = 0
            let times = try (0..<5).map { _ in
                let start = cpuTime()
                cueCount = try FeedParser().parseTranscript(data).transcript.cues.count
                return cpuTime() - start
            }
            result["seconds", default: 0] += times.min() ?? 0
            result["cues", default: 0] += Double(cueCount)
        }
        return result
    }

    /// Each episode is an hour long, and its words follow Zipf's law: `w1` is the commonest. At any size, five
    /// episodes have each of the planted phrases.
    static func fill(_ database: URL, hours: Int) async throws -> [String: Double] {
        let library = try PodcastLibrary(fileURL: database)
        var episodes = EpisodeGenerator()
        var seed: UInt64 = 1
        func word() -> String {
            seed = seed &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
            return vocabulary[Int(pow(Double(vocabulary.count), Double(seed >> 11) / 0x1p53))]
        }
        for show in 0..<hours / episodesPerFeed {
            let feed = PodcastFeed(
                title: "Show \(show)",
                episodes: (0..<episodesPerFeed).map { episodes.episode($0, ofShow: show, of: episodesPerFeed) })
            try await library.subscribe(to: ParsedFeed(feed: feed))
            for (number, episode) in feed.episodes.enumerated() {
                var texts = (0..<cuesPerHour).map { _ in (0..<wordsPerCue).map { _ in word() }.joined(separator: " ") }
                if (show * episodesPerFeed + number) % (hours / 5) == 7 {
                    texts[100] += " w1 rare w2 w30"
                    texts[700] += " w40 w3 w900 w12"
                }
                let cues = texts.enumerated().map {
                    Transcript.Cue(text: $1, startTime: Double(4 * $0), endTime: Double(4 * $0 + 4), speaker: "Ada")
                }
                try await library.transcripts.attach(Transcript(cues: cues), to: episode.id)
            }
        }
        try await library.close()
        return [:]
    }

    static func search(_ database: URL) async throws -> [String: Double] {
        let library = try PodcastLibrary(fileURL: database)
        let searches: [(name: String, text: String, hitCount: Int)] = [
            ("A common word, 50 hits", "w1", 50), ("A word that is said once an hour, 50 hits", "w900", 50),
            ("A common phrase, 50 hits", "w1 w2", 50), ("Two words near each other, 50 hits", "w30 w50", 50),
            ("A rare word, 5 hits", "rare", 5), ("A phrase with a rare word, 5 hits", "\"w1 rare w2 w30\"", 5),
            ("A rare phrase of common words, 5 hits", "\"w40 w3 w900 w12\"", 5),
        ]
        var result: [String: Double] = [:]
        for search in searches {
            result[search.name] = try await best(of: 20) {
                try require(await library.transcripts.search(search.text).count == search.hitCount)
            }
        }
        return result
    }
}
