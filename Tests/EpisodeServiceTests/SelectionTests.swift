import EpisodeIndex
import EpisodeKit
import EpisodeService
import Foundation
import Testing

@testable import EpisodeTestSupport

struct SelectionTests {
    let scratch = Scratch()
    let library: PodcastLibrary
    let feeds: [PodcastFeed]

    /// An episode's number is its hour on 1 January 2024.
    init() async throws {
        func item(_ number: Int, _ tags: [String: String] = [:]) -> Item {
            Item(number, title: "\(number)", extra: tags.map { "<itunes:\($0)>\($1)</itunes:\($0)>" }.joined())
        }
        var undated = item(9)
        undated.date = nil
        let bread = [item(3, ["duration": "30"]), item(5, ["episodeType": "bonus"]), item(1, ["duration": "10"])]
        let trail = [item(4, ["season": "2"]), item(2, ["season": "1", "duration": "20"]), undated]
        let parsed = try [
            rss(bread, title: "Bread"), rss(trail, title: "Trail", channel: "<itunes:type>serial</itunes:type>"),
        ].map(parse)
        feeds = parsed.map(\.feed)
        library = try await PodcastLibrary.open(fileURL: scratch["index.sqlite"])
        for feed in parsed { _ = try await library.subscribe(to: feed) }
    }

    /// Each section's titles, joined.
    private func sections(of list: EpisodeList) -> [String] {
        list.sections.map { $0.rows.map(\.episode.title).joined() }
    }

    private func expect(
        _ expected: [String], sourceLocation: SourceLocation = #_sourceLocation,
        from configure: (inout EpisodeSelection) -> Void
    ) async throws {
        var selection = EpisodeSelection()
        selection.order = .newestFirst
        configure(&selection)
        let fromLibrary = try await selection.list(from: library)
        #expect(sections(of: fromLibrary) == expected, sourceLocation: sourceLocation)
        #expect(sections(of: selection.list(from: feeds)) == expected, sourceLocation: sourceLocation)
    }

    @Test func aLibraryAndParsedFeedsAreFilteredAlike() async throws {
        try await expect(["53", "4"]) { $0.query.publishedSince = "2024-01-01T03:00:00Z".date }
        try await expect(["1", "2"]) { $0.query.publishedBefore = "2024-01-01T03:00:00Z".date }
        try await expect(["3", "2"]) { $0.query.minimumDuration = 20 }
        try await expect(["1", "2"]) { $0.query.maximumDuration = 20 }
        try await expect(["4"]) { $0.query.season = 2 }
        try await expect(["5"]) { $0.query.episodeType = .bonus }
        try await expect(["31", "429"]) { $0.query.episodeType = .full }
    }

    @Test func aLibraryAndParsedFeedsAreArrangedAlike() async throws {
        try await expect(["135", "249"]) { $0.order = .oldestFirst }
        try await expect(["531", "249"]) { $0.order = .show }
        try await expect(["531", "4", "2", "9"]) { $0.grouping = .season }
        try await expect(["54321", "9"]) { $0.grouping = .day }
        try await expect(["543219"]) { $0.grouping = .timeline }
        try await expect(["531", "4"]) { $0.query.limit = 4 }
        try await expect(["12"]) {
            $0.grouping = .timeline
            $0.order = .oldestFirst
            $0.query.limitPerFeed = 1
        }
    }

    @Test func withoutAnOrderParsedFeedsKeepTheirOwn() async throws {
        #expect(sections(of: EpisodeSelection().list(from: feeds)) == ["351", "429"])
        #expect(sections(of: try await EpisodeSelection().list(from: library)) == ["531", "429"])
    }

    @Test func aFeedWithoutEpisodesIsListedUnlessThereIsACondition() {
        let empty = [PodcastFeed(title: "Empty")]
        var selection = EpisodeSelection()
        #expect(selection.list(from: empty).sections.count == 1)
        selection.query.season = 1
        #expect(selection.list(from: empty).sections.isEmpty)
    }

    @Test func namesNarrowListsSearchesAndFeeds() async throws {
        var selection = EpisodeSelection()
        #expect(try await selection.search(for: "bread", in: library).list.rowCount == 3)
        #expect(try await selection.subscriptions(in: library).map(\.title) == ["Bread", "Trail"])
        selection.feedNames = ["trail"]
        #expect(sections(of: try await selection.list(from: library)) == ["429"])
        #expect(try await selection.search(for: "bread", in: library).list.rowCount == 0)
        #expect(try await selection.subscriptions(in: library).map(\.title) == ["Trail"])
    }
}
