import EpisodeKit
import Foundation
import Testing

@testable import EpisodeIndex
@testable import EpisodeTestSupport

struct StoredRowTests {
    let harness: Harness
    var library: PodcastLibrary { harness.library }

    init() throws { harness = try Harness() }

    /// A feed and an episode in which no property has its default.
    private func fullFeed() throws -> PodcastFeed {
        let text = try Data(contentsOf: Paths.fixture("Release-1.0/Index/Feeds/members.xml")).text
        let shared = "<mood>calm</mood><itunes:keywords>a</itunes:keywords><itunes:explicit>no</itunes:explicit>"
        let channel = """
            <itunes:summary>S</itunes:summary><itunes:subtitle>S</itunes:subtitle><itunes:author>A</itunes:author>
            <itunes:owner><itunes:name>O</itunes:name></itunes:owner><atom:id>g</atom:id><link>https://e.com</link>
            <atom:link rel="self" href="/s"/><atom:link rel="next" href="/n"/><copyright>C</copyright>
            <itunes:new-feed-url>/m</itunes:new-feed-url><category>C</category><itunes:block>no</itunes:block>
            <itunes:complete>no</itunes:complete><pubDate>2024-01-01</pubDate><media:thumbnail url="/t"/>
            """
        let document = text.replacing("<item>", with: "\(shared)\(channel)<item>\(shared)", maxReplacements: 1)
        var feed = try FeedParser(keepsUnknownElements: true).parse(document.data).feed
        feed.nextPageToken = "token"
        feed.episodes[0].publishedAt = Date(timeIntervalSinceReferenceDate: 700_000_000.123_456_7)
        return feed
    }

    private func namesOfEqualProperties<Value>(_ left: Value, _ right: Value) -> [String?] {
        zip(Mirror(reflecting: left).children, Mirror(reflecting: right).children)
            .filter { "\($0.value)" == "\($1.value)" }.map(\.0.label)
    }

    /// This fails when the model gains a property, until it is both stored and set here.
    @Test func everyPropertyOfTheModelIsStored() async throws {
        let feed = try fullFeed()
        #expect(namesOfEqualProperties(feed, PodcastFeed(title: "")) == [])
        #expect(namesOfEqualProperties(feed.episodes[0], PodcastEpisode(title: "")) == [])
        #expect(try await library.feed(for: library.subscribe(to: ParsedFeed(feed: feed)).id) == feed)
    }

    @Test(arguments: [["a", "b c"], ["a\nb"], ["", "\u{301}"], ["\r", "b"]])
    func anyKeywordsAreStored(keywords: [String]) async throws {
        var feed = PodcastFeed(title: "F", episodes: [PodcastEpisode(title: "E")])
        feed.episodes[0].keywords = keywords
        #expect(try await library.feed(for: library.subscribe(to: ParsedFeed(feed: feed)).id) == feed)
    }

    @Test func aMissingUnknownOrUnreadableKeyCostsOnlyItself() async throws {
        var expected = try fullFeed()
        try await library.subscribe(to: ParsedFeed(feed: expected))
        try await library.execute(
            """
            UPDATE contents SET details = json_set(json_remove(details, '$.blocked'), '$.later', 1, '$.categories', 7);
            UPDATE feeds SET details = json_set(json_remove(details, '$.finished'), '$.later', 1, '$.owner', 7);
            """)
        expected.episodes[0].isBlocked = nil
        expected.episodes[0].categories = []
        expected.isFinished = nil
        expected.owner = nil
        #expect(try await library.feed(for: expected.id) == expected)
    }

    @Test func rowsWhoseJSONIsLostAreStillListed() async throws {
        try await library.subscribe(to: ParsedFeed(feed: fullFeed()))
        let before = try await library.episodes()
        try await library.execute("UPDATE contents SET details = '{'; UPDATE feeds SET details = 3, last_error = '?'")
        let after = try await library.episodes()
        #expect(after.titles == before.titles)
        #expect(after.rows.map(\.artworkURL) == before.rows.map(\.artworkURL))
        #expect(after.sections.map(\.title) == ["Members"])
    }

    @Test func aNumberThatIsNotFiniteIsRefused() async throws {
        var withChapter = PodcastEpisode(title: "A")
        withChapter.chapters = [Chapter(startTime: .infinity)]
        for episode in [withChapter, PodcastEpisode(title: "A", duration: .nan)] {
            let parsed = ParsedFeed(feed: PodcastFeed(title: "Show", episodes: [episode]))
            #expect(
                await failure(LibraryError.self) { try await library.subscribe(to: parsed) }?.code == .invalidArgument)
        }
    }

    @Test func anUnchangedFeedIsReadAgainAfterTheParserHasChanged() async throws {
        let feed = harness.server.route("/feed") { request in
            request.headers["if-none-match"] == nil
                ? .text(rss(items([1])), headers: ["ETag": "1"]) : .init(status: 304)
        }
        try await library.subscribe(to: feed)
        try await library.execute("UPDATE contents SET title = 'Misread'; UPDATE episodes SET content_hash = 1")
        #expect(try await harness.refresh().outcome == .unchanged)
        try await library.execute("UPDATE feeds SET parser_version = parser_version - 1")
        #expect(try await harness.refresh().numbers == [0, 1, 0])
        #expect(try await harness.rows().titles == ["Episode 1"])
        try await harness.refresh()
        #expect(harness.server.requests.last?.headers["if-none-match"] == "1")
    }

    /// One second has 256 time keys, so these spill into the seconds before, which have episodes of their own.
    @Test func hundredsOfEpisodesInOneSecondKeepTheirOrder() async throws {
        func show(_ numbers: ClosedRange<Int>, at date: String) -> String {
            let episodes = items(numbers).map { item in
                var item = item
                item.date = date
                return item
            }
            return rss(episodes, title: date)
        }
        try await harness.subscribe(show(1...3, at: "2024-01-01T00:00:09Z"), at: "/before")
        let crowded = try await harness.subscribe(show(1...600, at: "2024-01-01T00:00:10Z"))
        var query = EpisodeQuery(feedIDs: [crowded.id])
        query.publishedSince = "2024-01-01T00:00:10Z".date
        #expect(try await library.episodes(matching: query).titles == items(1...600).reversed().map(\.title))
        #expect(try await library.search("episode 600").rowCount == 1)
    }

    @Test func timeKeysFollowDatesAndThenArrival() async throws {
        let dates: [Date?] = [
            nil, Date(timeIntervalSince1970: 2), .distantFuture, nil, Date(timeIntervalSince1970: 2.5), .distantPast,
        ]
        let keys = try await library.database.read { try TimeKeys.allocate(for: dates, in: $0) }
        #expect(keys.indices.sorted { keys[$0] > keys[$1] } == [2, 1, 4, 5, 0, 3])
        #expect([keys[1], keys[4]] == [513, 512])
    }
}
