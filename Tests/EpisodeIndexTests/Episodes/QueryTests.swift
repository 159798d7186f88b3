import EpisodeIndex
import EpisodeKit
import Foundation
import Testing

@testable import EpisodeTestSupport

struct QueryTests {
    let harness: Harness
    var library: PodcastLibrary { harness.library }

    init() async throws {
        harness = try Harness()
        _ = try await library.subscribe(to: ["harbour-lights.xml", "the-salt-road.xml"].map(Paths.sample))
    }

    @Test func givesBackAllThatWasParsed() async throws {
        for file in Paths.files(in: Paths.samples) {
            let subscription = try await library.subscribe(to: file)
            #expect(try await library.feed(for: subscription.id) == FeedParser().parse(contentsOf: file).feed)
        }
        let tags = PodcastingSamples.tags.map(\.xml).joined()
        let parsed = try FeedParser(keepsUnknownElements: true).parse(
            rss("\(tags)<item>\(tags)<mood>calm</mood></item><item/><item/>").data)
        try await library.subscribe(to: parsed)
        #expect(try await library.feed(for: library.subscribe(to: parsed).id) == parsed.feed)
        #expect(try await library.subscriptions().count == 6)
    }

    @Test func notesComeOnlyOnRequest() async throws {
        let row = try await harness.rows().rows[0]
        #expect(row.episode.description == nil)
        #expect(try await library.row(for: row.id)?.episode.contentEncoded != nil)
        #expect(try await harness.rows { $0.includesNotes = true }.rows[0] == library.row(for: row.id))
    }

    @Test func filters() async throws {
        let rows = try await harness.rows().rows
        try await library.setPlayed(true, for: rows[0].id)
        try await library.setStarred(true, for: rows[1].id)
        try await library.setPosition(12.5, for: rows[2].id)
        let cases: [((inout EpisodeQuery) -> Void, [Int])] = [
            ({ $0.isPlayed = true }, [0]), ({ $0.isPlayed = false }, Array(1...9)), ({ $0.isStarred = true }, [1]),
            ({ $0.isInProgress = true }, [2]),
            ({ $0.feedIDs = [rows[5].feed.id] }, Array(5...9)), ({ $0.feedIDs = [] }, []),
            ({ $0.season = 1 }, [6, 7, 8]),
            ({ $0.publishedSince = rows[1].episode.publishedAt }, [0, 1]),
            ({ $0.publishedBefore = rows[8].episode.publishedAt }, [9]),
            ({ $0.minimumDuration = 3600 }, [2]), ({ $0.maximumDuration = 95 }, [9]),
            ({ $0.episodeType = .bonus }, [3]),
            ({ ($0.limitPerFeed, $0.limit) = (2, 3) }, [0, 1, 5]),
            ({ $0.order = .show }, [0, 1, 2, 3, 4, 9, 8, 7, 6, 5]),
        ]
        for (configure, expected) in cases {
            #expect(try await harness.rows(configure).titles == expected.map { rows[$0].episode.title })
        }
        #expect(try await library.row(for: rows[2].id)?.state == PlaybackState(position: 12.5))
    }

    @Test func countsOrdersAndRemovesFeeds() async throws {
        let ids = try await library.subscriptions().map(\.id)
        try await library.setPlayed(true, forAllEpisodesOf: ids[1])
        try await library.reorderFeeds([ids[1]])
        #expect(try await library.subscriptions().map(\.unplayedCount) == [0, 5])
        try await library.unsubscribe(from: ids[1])
        #expect(try await harness.rows().sections.map(\.title) == ["Harbour Lights"])
        #expect(try await library.search("salt").rowCount == 0)
        #expect(await failure(LibraryError.self) { try await library.unsubscribe(from: ids[1]) }?.code == .notFound)
        #expect(
            await failure(LibraryError.self) { try await library.setPlayed(true, for: EpisodeID("none")) }?.code
                == .notFound)
    }

    @Test(arguments: [EpisodeOrder.newestFirst, .oldestFirst, .show], [true, false])
    func pagesJoinToTheWholeList(order: EpisodeOrder, groupsByFeed: Bool) async throws {
        var tied = items(1...6)
        for index in tied.indices { tied[index].date = index < 3 ? nil : "2024-01-01" }
        try await harness.subscribe(rss([]), at: "/empty")
        try await harness.subscribe(rss(tied))
        for (size, limitPerFeed) in [(1, nil), (4, nil), (5, nil), (2, 3)] as [(Int, Int?)] {
            var query = EpisodeQuery(order: order, limitPerFeed: limitPerFeed)
            query.groupsByFeed = groupsByFeed
            let whole = try await library.episodes(matching: query)
            query.limit = size
            var pages = [try await library.page(of: query)]
            while let text = pages.last?.next?.description {
                pages.append(try await library.page(of: query, after: EpisodePage.Cursor(text)))
            }
            #expect(pages.flatMap(\.list.titles) == whole.titles)
            #expect(whole.rowCount == (limitPerFeed == nil ? 16 : 9))
            #expect(pages.reduce(EpisodeList()) { $0.appending($1.list) } == whole)
        }
    }
}
