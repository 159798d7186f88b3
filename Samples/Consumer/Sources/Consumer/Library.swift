import EpisodeIndex
import EpisodeKit
import Foundation

func useLibrary(in folder: URL, feedURL: URL) async throws {
    let library = try PodcastLibrary(fileURL: folder.appendingPathComponent("index.sqlite"))
    try await library.subscribe(to: feedURL)  // A web address or a file.
    let report = try await library.refresh()
    print(report.counts.added, report.failures.compactMap(\.error))
    if let match = try await library.search("last ferry").rows.first {
        try await library.setPlayed(true, for: match.id)
    }

    let query = EpisodeQuery(isPlayed: false, limit: 2)
    var page = try await library.page(of: query)
    var list = page.list
    while let next = page.next {
        page = try await library.page(of: query, after: next)
        list = list.appending(page.list)
    }
    print(list.rowCount, "unplayed")

    for try await list in library.observeEpisodes(matching: query) {
        print(list.rows.map(\.episode.title))
        if list.rowCount > 0 { break }
    }
}

func importSubscriptions(from opmlURL: URL, to library: PodcastLibrary) async throws {
    let document = try FeedParser().parseOPML(contentsOf: opmlURL).document
    let report = try await library.subscribe(to: document) { print($0.completedCount, "of", $0.totalCount) }
    for failure in report.failures { print(failure.error?.description ?? "") }
}
