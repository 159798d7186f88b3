import EpisodeKit
import Foundation

func parseMany(_ files: [URL]) async throws {
    for try await item in FeedParser(episodeLimit: 20).parse(contentsOf: files) {
        switch item.result {
        case .success(let parsed): print(parsed.feed.title, parsed.diagnostics)
        case .failure(let error): print(error)
        }
    }
}

func showNotes(of episode: PodcastEpisode) {
    if let notes = episode.notes {
        print(notes.summary(maximumLength: 80), notes.plainText, notes.safeHTML)
        print(episode.chapters.isEmpty ? notes.chapters.map(\.startTime) : episode.chapters.map(\.startTime))
    }
}

func arrange(_ list: EpisodeList, in folder: URL) throws {
    let short = list.filter { $0.episode.duration ?? 0 < 2400 }.sorted(.newestFirst).limited(perSection: 10)
    let changes = short.changes(from: list)
    print(changes.removedRows.count, short.groupedByDay().sections.map(\.title))
    try short.write(as: .m3u, to: folder.appendingPathComponent("short.m3u"))
}

func mirror(_ fileURL: URL) throws {
    var feed = try FeedParser(keepsUnknownElements: true).parse(contentsOf: fileURL).feed
    feed.episodes[0].enclosureURL = URL(string: "https://example.com/mirror/1.mp3")
    feed.episodes[0].duration = 1800
    let rss = try EpisodeList(feeds: [feed]).data(as: .rss, options: ExportOptions(title: "Mirror"))
    print(rss.count, "bytes of RSS")
}
