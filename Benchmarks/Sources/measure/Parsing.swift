import CFloor
import EpisodeKit
import Foundation

#if canImport(FoundationXML)
    import FoundationXML
#endif

enum Parsing {
    private final class IdleDelegate: NSObject, XMLParserDelegate {}

    static func wellFormed(_ files: [URL]) throws -> [String: Double] {
        try Dictionary(files.map { ($0.path, isWellFormed(try Data(contentsOf: $0)) ? 1 : 0) }) { first, _ in first }
    }

    static func floor(_ data: Data) -> Int? {
        _ = isWellFormed(data)
        return nil
    }

    static func xmlParser(_ data: Data) -> Int? {
        let parser = XMLParser(data: data)
        let delegate = IdleDelegate()
        parser.delegate = delegate
        parser.shouldProcessNamespaces = true
        withExtendedLifetime(delegate) { _ = parser.parse() }
        return nil
    }

    static func episodeKit(_ data: Data) -> Int? { (try? FeedParser().parse(data))?.feed.episodes.count ?? 0 }

    /// An episode makes a `URL` only when it is read, so parsing alone leaves out a cost that a list's cells would pay.
    static func episodeKitAndRead(_ data: Data) -> Int? {
        let episodes = (try? FeedParser().parse(data))?.feed.episodes ?? []
        for episode in episodes {
            let values = (episode.title, episode.iTunesDuration, episode.iTunesImageURL, episode.enclosureURL)
            withExtendedLifetime(values) {}
        }
        return episodes.count
    }

    /// Reading the files is not timed; making and freeing the values is. A file's time is its best of three.
    static func eachInMemory(_ files: [URL], _ parse: (Data) -> Int?) throws -> [String: Double] {
        let idle = peakMemory()
        var result: [String: Double] = [:]
        for file in files {
            let data = try Data(contentsOf: file)
            var episodes: Int?
            let times = (0..<3).map { _ in
                let start = cpuTime()
                episodes = parse(data)
                return cpuTime() - start
            }
            result[file.path] = times.min()
            if let episodes { result["episodes", default: 0] += Double(episodes) }
        }
        result["memory"] = peakMemory() - idle
        return result
    }

    static func fromDisk(_ file: URL, episodeLimit: Int?) throws -> [String: Double] {
        let idle = peakMemory()
        let start = cpuTime()
        let count = try FeedParser(episodeLimit: episodeLimit).parse(contentsOf: file).feed.episodes.count
        return ["seconds": cpuTime() - start, "memory": peakMemory() - idle, "episodes": Double(count)]
    }

    static func floorFromDisk(_ files: [URL]) throws -> [String: Double] {
        let start = cpuTime()
        for file in files { _ = isWellFormed(try Data(contentsOf: file)) }
        return ["seconds": cpuTime() - start]
    }

    static func batch(_ files: [URL], jobs: Int) async throws -> [String: Double] {
        var count = 0
        let seconds = try await elapsed {
            for try await item in FeedParser().parse(contentsOf: files, jobs: jobs) {
                count += (try? item.result.get())?.feed.episodes.count ?? 0
            }
        }
        return ["seconds": seconds, "episodes": Double(count)]
    }

    private static func isWellFormed(_ data: Data) -> Bool {
        data.withUnsafeBytes { floor_parse($0.baseAddress?.assumingMemoryBound(to: CChar.self), $0.count) }
    }
}
