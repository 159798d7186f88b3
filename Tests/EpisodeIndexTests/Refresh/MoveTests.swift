import EpisodeKit
import Foundation
import Testing

@testable import EpisodeIndex
@testable import EpisodeTestSupport

struct MoveTests {
    let harness: Harness
    var server: Server { harness.server }
    var library: PodcastLibrary { harness.library }

    init() throws { harness = try Harness() }

    private func announcing(_ path: String, _ numbers: ClosedRange<Int>) -> String {
        rss(items(numbers), channel: "<itunes:new-feed-url>\(server.url(path))</itunes:new-feed-url>")
    }

    private func currentCount() async throws -> Int { try await harness.rows { $0.isWithdrawn = false }.rowCount }

    /// Subscribes, and marks all as played.
    @discardableResult
    private func listen(to document: String, at path: String = "/feed") async throws -> FeedID {
        let id = try await harness.subscribe(document, at: path).id
        try await library.setPlayed(true, forAllEpisodesOf: id)
        return id
    }

    // MARK: Secrets

    @Test(arguments: [
        ("/f?token=s", "/f", true), ("/f?s3cr3t", "/f", true), ("/f?token=s", "/ab12cd34", true),
        ("/private/a8f3k2.rss", "/public", true), ("/members/anna/rss", "/rss", true), ("/SECRETTOKEN.xml", "/f", true),
        ("/0b6e6f0e-6c1d-5f0a-9d0e-3f5d2a1c7b11/f", "/f", true), ("/show12ab/f?auth=s", "/show12ab/f", true),
        ("/f?token=s", "/f?source=redirect", true), ("/private/a8f3k2/f", "/public/5f3a9c77e1b2", true),
        ("/u/kqzmwhxbtrpd/f", "/f", true), ("/f?feed=a8f3k2zz91", "/f", true),
        ("/private/a8f3k2", "/private/x9y8z7", false),
        ("/f?format=xml", "/f", false), ("/harbour-lights/rss2.xml", "/f", false), ("/f?token=s", "/g?token=s", false),
        ("/f?token=s", "/f?token=t", false), ("/a8f3k2/f", "/g/a8f3k2.rss", false), ("/a8f3k2", "/x9y8z7", false),
    ])
    func knowsWhenAnAddressLosesItsToken(old: String, new: String, losesSecret: Bool) {
        #expect(FeedLocation(url: server.url(old)).losesSecret(to: FeedLocation(url: server.url(new))) == losesSecret)
    }

    @Test(arguments: ["/f?token=s", "/private/a8f3k2.rss", "/paid"])
    func aStrayRedirectToTheFreeFeedCostsNothing(path: String) async throws {
        try await harness.subscribe(rss(items(1...4)), at: path)
        server.serve(path, .redirect(301, to: server.serve("/free", rss(items([4]))).absoluteString))
        for _ in 1...2 { #expect(try await harness.refresh().numbers == [0, 0, 0]) }
        server.serve(path, rss(items(1...5)))
        #expect(try await harness.refresh().numbers == [1, 0, 0])
        #expect(try await harness.source() == server.url(path))
    }

    @Test func aRedirectToAnotherServerKeepsThePassword() async throws {
        let other = Server()
        server.serve("/feed", rss(items(1...2)))
        try await library.subscribe(to: server.url("/feed", user: "me:word"))
        try await harness.refresh(to: .redirect(301, to: other.serve("/feed", rss(items(1...3))).absoluteString))
        #expect(try await harness.refresh(to: .text(rss(items(1...4)))).numbers == [1, 0, 0])
        #expect(server.requests.last?.headers["authorization"] != nil)
    }

    @Test(arguments: [1...1, 1...3])
    func anAnnouncedMoveKeepsATokenInThePath(publicEpisodes: ClosedRange<Int>) async throws {
        server.serve("/public", rss(items(publicEpisodes)))
        try await harness.subscribe(announcing("/public", 1...3), at: "/private/a8f3k2.rss")
        server.serve("/private/a8f3k2.rss", announcing("/public", 1...4))
        try await harness.refresh()
        #expect(try await harness.source() == server.url("/private/a8f3k2.rss"))
        #expect(try await currentCount() == 4)
    }

    // MARK: Moves that are held back

    @Test func aRedirectWithARollingWindowIsStoredAtOnce() async throws {
        try await harness.subscribe(rss(items(1...3)))
        server.serve("/new", rss(items(2...4)))
        let entry = try await harness.refresh(to: .redirect(301, to: "/new"))
        #expect(entry.hasMoved)
        #expect(entry.numbers == [1, 0, 1])
    }

    @Test func aRedirectToFewerEpisodesIsStoredAfterTwoWeeks() async throws {
        try await harness.subscribe(rss(items(1...4)))
        server.serve("/new", rss(items(4...5)))
        #expect(try await harness.refresh(to: .redirect(301, to: "/new")).numbers == [1, 0, 0])
        try await library.execute("UPDATE feeds SET pending_since = pending_since - 15 * 86400")
        #expect(try await harness.refresh().numbers == [0, 0, 3])
        #expect(try await harness.source() == server.url("/new"))
    }

    @Test func anAnnouncedMoveToFewerEpisodesGivesBothUntilTheOldAddressDies() async throws {
        server.serve("/new", rss(items(3...4)))
        try await harness.subscribe(announcing("/new", 1...3))
        server.serve("/new", rss(items(3...5)))
        #expect(try await harness.refresh().numbers == [1, 0, 0])
        #expect(try await harness.source() == server.url("/feed"))
        #expect(try await currentCount() == 5)
        #expect(try await harness.refresh(to: .init(status: 500)).outcome == .failed)
        #expect(try await harness.refresh(to: .init(status: 410)).hasMoved)
        #expect(try await harness.source() == server.url("/new"))
    }

    @Test func anAddressWithAnIDGoesOnWorkingWhenItsRedirectEnds() async throws {
        try await harness.subscribe(rss(items(1...2)), at: "/54nAGcIl")
        server.serve("/54nAGcIl", .redirect(301, to: server.serve("/new", rss(items(1...3))).absoluteString))
        try await harness.refresh()
        server.serve("/54nAGcIl", .init(status: 404))
        server.serve("/new", rss(items(1...4)))
        #expect(try await harness.refresh().numbers == [1, 0, 0])
        #expect(try await harness.source() == server.url("/54nAGcIl"))
    }

    @Test func aStrayRedirectAndOneMissingReplyMoveNothing() async throws {
        try await harness.subscribe(rss(items(1...4)))
        server.serve("/kitchen", rss(items(700...701), title: "Kitchen"))
        try await harness.refresh(to: .redirect(301, to: "/kitchen"))
        try await harness.refresh(to: .init(status: 404))
        #expect(try await harness.refresh(to: .text(rss(items(1...5)))).numbers == [1, 0, 2])
        #expect(try await harness.source() == server.url("/feed"))
    }

    @Test func aFailureAtAPendingAddressWithdrawsNothing() async throws {
        server.serve("/new", rss(items(3...5)))
        try await harness.subscribe(announcing("/new", 1...3))
        server.serve("/new", .init(status: 500))
        #expect(try await harness.refresh().numbers == [0, 0, 0])
    }

    // MARK: Former addresses

    @Test func aRedirectToASubscriptionKeepsItsPassword() async throws {
        server.route("/feed") { .text(rss(items($0.headers["authorization"] == nil ? 4...4 : 1...4))) }
        try await library.subscribe(to: server.url("/feed", user: "me:word"))
        try await library.subscribe(to: server.serve("/alias", .redirect(301, to: "/feed")))
        try await harness.refresh(options: RefreshOptions(isForced: true))
        #expect(try await currentCount() == 4)
    }

    @Test func anotherShowAtAFormerAddressIsAnotherSubscription() async throws {
        let id = try await listen(to: rss(items(1...2)))
        try await library.moveFeed(id, to: server.serve("/new", rss(items(1...2))))
        #expect(try await harness.subscribe(rss(items(700...701), title: "Kitchen")).id != id)
        #expect(try await currentCount() == 4)
    }

    @Test func addingTheOldAddressAgainGoesBack() async throws {
        let id = try await listen(to: rss(items(1...2)))
        server.serve("/new", rss(items(1...2)))
        try await harness.refresh(to: .redirect(301, to: "/new"))
        server.serve("/feed", rss(items(1...3)))
        let list = OPMLDocument(outlines: [.init(title: "", feedURL: server.url("/feed"))])
        #expect(try await library.subscribe(to: list).entries.map(\.source) == [server.url("/new")])
        let subscription = try await library.subscribe(to: server.url("/feed"))
        #expect(subscription.id == id)
        #expect(subscription.source == server.url("/feed"))
        #expect(subscription.unplayedCount == 1)
    }

    @Test(arguments: [(false, nil), (true, nil), (false, "me:word")] as [(Bool, String?)])
    func aFailureAtAFormerAddressNeverMarksTheFeed(isForced: Bool, user: String?) async throws {
        try await harness.subscribe(rss(items([1])))
        server.serve("/new", rss(items(1...2)))
        try await harness.refresh(to: .redirect(301, to: "/new"))
        let before = try await library.subscriptions()
        server.serve("/feed", .init(status: 410))
        let report = try await library.subscribe(
            to: [server.url("/feed", user: user)], options: RefreshOptions(isForced: isForced))
        #expect(report.entries.map(\.outcome) == [isForced || user != nil ? .failed : .unchanged])
        #expect(try await library.subscriptions() == before)
    }

    // MARK: Moving by hand

    @Test func aMoveKeepsEveryIDAndMark() async throws {
        let id = try await listen(to: rss(items(1...2)))
        let ids = try await harness.rows().rows.map(\.id)
        var moved = items(1...3)
        for index in moved.indices {
            moved[index].guid = "new-\(index)"
            moved[index].media = "https://new.example.com/\(index)/audio.mp3"
        }
        let entry = try await library.moveFeed(id, to: server.serve("/new", rss(moved)))
        #expect(entry.hasMoved)
        #expect(entry.numbers == [1, 2, 0])
        #expect(try await harness.rows { $0.isPlayed = true }.rows.map(\.id) == ids)
        try await library.moveFeed(id, to: harness.scratch.write(rss(moved), to: "a.xml"))
        try await library.moveFeed(id, to: harness.scratch.write(rss(moved), to: "b.xml"))
        #expect(try await harness.source() == harness.scratch["b.xml"])
    }

    @Test func aMoveChangesKeepsOrRemovesCredentials() async throws {
        let id = try await listen(to: rss(items([1])))
        let other = Server()
        try await library.moveFeed(id, to: server.url("/feed", user: "a:b"))
        try await library.moveFeed(id, to: server.serve("/new", rss(items([1]))))
        try await library.moveFeed(id, to: server.url("/new"), credentials: .init(user: "", password: ""))
        try await library.moveFeed(id, to: server.url("/new"), credentials: .init(user: "c", password: "d"))
        try await library.moveFeed(id, to: other.serve("/feed", rss(items([1]))))
        let sent = (server.requests + other.requests).map { $0.headers["authorization"] }
        #expect(sent == [nil, "Basic YTpi", "Basic YTpi", nil, "Basic Yzpk", nil])
    }

    @Test func aFailedMoveChangesNothing() async throws {
        let id = try await listen(to: rss(items(1...2)))
        try await harness.subscribe(rss(items(8...9), title: "Other"), at: "/other")
        let before = try await library.subscriptions()
        let targets: [(URL, LibraryError.Code)] = [
            (server.url("/missing"), .refused), (server.serve("/page", "<html>"), .unreadableFeed),
            (server.url("/other"), .invalidArgument), ("ftp://127.0.0.1/feed".url, .invalidArgument),
        ]
        for (url, code) in targets {
            #expect(await failure(LibraryError.self) { try await library.moveFeed(id, to: url) }?.code == code)
        }
        #expect(try await library.subscriptions() == before)
    }

    @Test func aPasswordThatPassesForAHostIsRefusedAndNotRepeated() async throws {
        let guarded = try Harness { $0.transport = Offline() }
        let entry = try await guarded.library.subscribe(to: ["http://me:12#SECRET@127.0.0.1/feed".url]).entries[0]
        #expect(entry.error?.code == .invalidArgument)
        #expect(entry.error?.reason.contains("%23") == true)
        #expect(!"\(entry)".contains("SECRET"))
    }

    // MARK: A second address

    @Test(arguments: [Server.Reply(status: 410), .init(status: 404), .init(status: 401), .text("<html>For sale")])
    func aShowContinuesItsDeadSubscription(death: Server.Reply) async throws {
        let id = try await listen(to: rss(items(1...3)))
        server.serve("/feed", death)
        let subscription = try await harness.subscribe(rss(items(2...4)), at: "/new")
        #expect(subscription.id == id)
        #expect(try await harness.rows().rows.map(\.state?.isPlayed) == [false, true, true, true])
    }

    @Test func aRenamedShowContinuesOnceItsOldAddressHasFailed() async throws {
        let id = try await listen(to: rss(items(1...3)))
        try await harness.refresh(to: .init(status: 410))
        #expect(try await harness.subscribe(rss(items(1...9), title: "The network"), at: "/network").id != id)
        let subscription = try await harness.subscribe(rss(items(1...4), title: "Renamed"), at: "/new")
        #expect(subscription.id == id)
        #expect(!subscription.isGone)
    }

    @Test(arguments: [false, true])
    func aNamesakeNeverTakesOver(isFile: Bool) async throws {
        let first =
            isFile ? try harness.scratch.write(rss(items(1...2)), to: "a.xml") : server.serve("/a", rss(items(1...2)))
        try await library.subscribe(to: first)
        if isFile { try FileManager.default.removeItem(at: first) } else { server.serve("/a", .init(status: 410)) }
        let namesake = rss(items(700...701))
        let second = try await library.subscribe(
            to: isFile ? harness.scratch.write(namesake, to: "b.xml") : server.serve("/b", namesake))
        #expect(second.twinID == nil)
        #expect(try await library.subscriptions().count == 2)
        #expect(try await currentCount() == 4)
    }

    @Test func numberedTitlesInOneWeekMakeNoShowTheSame() async throws {
        try await listen(to: rss(items(1...8)))
        server.serve("/feed", .init(status: 404))
        let namesake = (1...8).map { number in
            var item = Item(number - 30, title: "Episode \(number)")
            item.guid = "other-\(number)"
            return item
        }
        #expect(try await harness.subscribe(rss(namesake), at: "/other").unplayedCount == 8)
    }

    @Test func aFoldedDuplicateBringsItsWithdrawnEpisodesAndTheirMarks() async throws {
        let first = try await harness.subscribe(rss(items(3...6))).id
        let second = try await listen(to: rss(items(1...6)), at: "/duplicate")
        server.serve("/duplicate", rss(items(3...7)))
        try await library.refresh([second])
        try await library.moveFeed(first, to: server.url("/duplicate"))
        #expect(try await library.subscriptions().map(\.episodeCount) == [7])
        #expect(try await library.subscriptions().map(\.unplayedCount) == [1])
        #expect(try await currentCount() == 5)
    }

    @Test func aFileThatHasMovedContinuesItsSubscription() async throws {
        let id = try await library.subscribe(to: harness.scratch.write(rss(items(1...2)), to: "a.xml")).id
        try FileManager.default.removeItem(at: harness.scratch["a.xml"])
        #expect(try await library.subscribe(to: harness.scratch.write(rss(items(1...3)), to: "b.xml")).id == id)
    }

    @Test(arguments: [200, 503])
    func twoLiveFeedsStayTwoUntilOneIsMoved(status: Int) async throws {
        let first = try await listen(to: rss(items(1...2)), at: "/f?token=1")
        server.serve("/f?token=1", .init(status: status, body: rss(items(1...2)).data))
        let second = try await harness.subscribe(rss(items(1...3)), at: "/f?token=2")
        #expect(second.twinID == first)
        #expect(try await library.subscriptions().map(\.unplayedCount) == [0, 3])

        try await library.setPosition(
            30, for: library.episodes(matching: EpisodeQuery(feedIDs: [second.id])).rows[0].id)
        try await library.moveFeed(first, to: server.url("/f?token=2"))
        #expect(try await library.subscriptions().map(\.id) == [first])
        let played = PlaybackState(isPlayed: true)
        #expect(try await harness.rows().rows.map(\.state) == [PlaybackState(position: 30), played, played])
    }

    // MARK: Refreshing

    @Test func validatorsStayWithTheirAddress() async throws {
        for (path, numbers) in [("/a", 1...1), ("/b", 1...3)] {
            server.route(path) {
                $0.headers["if-none-match"] == "1"
                    ? .init(status: 304) : .text(rss(items(numbers)), headers: ["ETag": "1"])
            }
        }
        try await library.subscribe(to: server.serve("/feed", .redirect(302, to: "/a")))
        #expect(try await harness.refresh(to: .redirect(302, to: "/b")).numbers == [2, 0, 0])
        try await harness.refresh()
        #expect(server.requests.suffix(2).map { $0.headers["if-none-match"] } == [nil, "1"])
    }

    @Test(arguments: [["Retry-After": "3600"], [:]])
    func aBusyHostIsLeftAloneAndOthersAreNot(headers: [String: String]) async throws {
        let serial = try Harness { $0.maximumConcurrentFeeds = 1 }
        let other = Server()
        let urls = (1...4).map { serial.server.serve("/\($0)", rss(items([$0]))) } + [other.serve("/", rss(items([9])))]
        _ = try await serial.library.subscribe(to: urls)
        serial.server.serve("/1", .init(status: 429, headers: headers))
        #expect(
            try await serial.library.refresh().entries.map(\.outcome) == [
                .failed, .skipped, .skipped, .skipped, .unchanged,
            ])
        #expect(serial.server.requests.count == 5)
        let isPaused = try await serial.library.subscriptions().map { $0.retryAfter != nil }
        #expect(isPaused == Array(repeating: !headers.isEmpty, count: 4) + [false])
        let added = try await serial.library.subscribe(to: [serial.server.serve("/5", rss(items([5])))])
        #expect(added.entries.map(\.error?.httpStatus) == [headers.isEmpty ? nil : 429])
    }

    @Test func aGzippedFileIsAFeedWithinTheCap() async throws {
        let capped = try Harness {
            $0.maximumDownloadBytes = 100_000
            $0.parser.limits.maximumBytes = 100_000
        }
        let shell = Shell()
        try shell.folder.write(rss(items(1...2)), to: "small.xml")
        try shell.folder.write(rss(items(5...6)) + " ".times(200_000), to: "large.xml")
        try await shell("gzip *.xml")
        for name in ["small.xml.gz", "large.xml.gz"] {
            let served = capped.server.serve("/" + name, .init(body: try Data(contentsOf: shell.folder[name])))
            for entry in try await capped.library.subscribe(to: [served, shell.folder[name]]).entries {
                #expect(entry.counts.added == (name == "small.xml.gz" ? 2 : 0))
                #expect(entry.error?.feedError?.code == (name == "small.xml.gz" ? nil : .limitExceeded))
            }
        }
    }

    @Test func aLongAuthorIsNotCopiedWholeIntoEachEpisode() async throws {
        let author = (0..<5000).map { "w\($0)" }.joined(separator: " ")
        try await harness.subscribe(rss(items(1...3), channel: "<itunes:author>\(author)</itunes:author>"))
        #expect(try await library.number("SELECT count(*) FROM search_words") ?? .max < 150)
        #expect(try await library.search("w12").rowCount == 3)
    }
}
