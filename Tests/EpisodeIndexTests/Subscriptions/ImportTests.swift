import EpisodeIndex
import EpisodeKit
import Foundation
import Testing

@testable import EpisodeTestSupport

struct ImportTests {
    let harness: Harness
    var library: PodcastLibrary { harness.library }

    init() throws { harness = try Harness() }

    private func feed(_ name: String) -> OPMLDocument.Outline {
        OPMLDocument.Outline(title: name, feedURL: harness.server.serve("/" + name, rss(items([1]), title: name)))
    }

    @Test func foldersSurviveOPMLBothWays() async throws {
        let document = OPMLDocument(
            title: "Subscriptions",
            outlines: [
                feed("a"), .init(title: "TV/Film", children: [feed("b"), .init(title: "Old", children: [feed("c")])]),
                .init(title: "TV", children: [feed("c")]),
            ])
        _ = try await library.subscribe(to: document)
        let exported = try FeedParser().parseOPML(await library.opmlDocument().data()).document
        #expect(exported == document)

        var query = EpisodeQuery()
        for (folder, titles) in [("TV/Film", ["b", "c"]), ("TV", ["c"]), ("Old", [])] as [(FeedFolder, [String])] {
            query.folder = folder
            #expect(try await library.episodes(matching: query).feeds.map(\.title) == titles)
        }
    }

    @Test func anAppsWrapperIsNoFolder() async throws {
        _ = try await library.subscribe(
            to: OPMLDocument(outlines: [.init(title: "playlists"), .init(title: "feeds", children: [feed("a")])]))
        #expect(try await library.subscriptions().map(\.settings.folders) == [[]])
    }

    @Test func aFeedThatIsDownCanBeKeptForTheNextRefresh() async throws {
        let document = OPMLDocument(outlines: [.init(title: "News", children: [feed("down"), feed("gone")])])
        harness.server.serve("/down", .init(status: 500))
        harness.server.serve("/gone", .init(status: 410))
        _ = try await library.subscribe(to: document)
        #expect(try await library.subscriptions() == [])

        var options = RefreshOptions()
        options.keepsFailedFeeds = true
        #expect(
            try await library.subscribe(to: document, options: options).failures.map { $0.feedID != nil } == [
                true, false,
            ])
        let kept = try #require(await library.subscriptions().first)
        #expect(kept.title == "down")
        #expect(kept.lastError?.httpStatus == 500)
        #expect(kept.settings.folders == ["News"])

        harness.server.serve("/down", rss(items(1...3), title: "Up"))
        #expect(try await library.refresh().entries.map(\.numbers) == [[3, 0, 0]])
        #expect(try await library.subscriptions().map { [$0.id.rawValue, $0.title] } == [[kept.id.rawValue, "Up"]])
        #expect(try await library.episodes(matching: .inbox).rowCount == 0)
    }

    @Test func importingAListGivesWhatSubscribingToItDoes() async throws {
        let document = OPMLDocument(outlines: [
            feed("a"), .init(title: "News", children: [feed("a"), feed("down")]),
            .init(title: "A file", feedURL: Paths.sample("harbour-lights.xml")),
        ])
        harness.server.serve("/down", .init(status: 500))
        var options = RefreshOptions()
        options.keepsFailedFeeds = true
        _ = try await library.subscribe(to: document, options: options)

        let other = try PodcastLibrary.inMemory()
        let report = try await other.importFile(at: harness.scratch.write(document.data().text, to: "list.opml"))
        #expect(report.refresh.entries.map(\.outcome) == [.subscribed, .failed])
        #expect(report.skipped.map(\.title) == ["A file"])
        #expect(try await other.opmlDocument() == library.opmlDocument())
    }

    @Test func aListWithTheFreeFeedDoesNotReplaceAPaidOneThatRefusesOnce() async throws {
        let paid = harness.server.serve("/paid", rss(items(1...5)))
        try await library.subscribe(to: harness.server.url("/paid", user: "me:secret"))
        harness.server.serve("/paid", .init(status: 403))
        let free = harness.server.serve("/free", rss(items(1...4)))
        let elsewhere = try #require(
            URL(string: free.absoluteString.replacingOccurrences(of: "127.0.0.1", with: "localhost")))
        _ = try await library.subscribe(to: OPMLDocument(outlines: [.init(title: "Show", feedURL: elsewhere)]))
        #expect(try await library.subscriptions().map(\.source) == [paid, elsewhere])
    }
}
