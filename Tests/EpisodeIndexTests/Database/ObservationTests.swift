import EpisodeKit
import Foundation
import Testing

@testable import EpisodeIndex
@testable import EpisodeTestSupport

struct ObservationTests {
    let harness: Harness
    let media = Server()
    let shown: FeedID
    let other: FeedID
    var library: PodcastLibrary { harness.library }

    init() async throws {
        harness = try Harness()
        media.route("*") { .file(audio(), for: $0) }
        shown = try await harness.subscribe(rss(media.items(11...13), title: "Shown")).id
        other = try await harness.subscribe(rss(media.items(1...3), title: "Other"), at: "/other").id
    }

    private func firstEpisode(of feed: FeedID) async throws -> EpisodeID {
        try await library.episodes(matching: EpisodeQuery(feedIDs: [feed])).rows[0].id
    }

    /// Whether `change` makes an observer run the query again.
    private func reruns(_ query: EpisodeQuery, after change: () async throws -> Void) async throws -> Bool {
        let runs = Locked(0)
        var observer = Observer(database: library.database) { store in
            runs.update { $0 += 1 }
            return try QueryRunner(query, store: store).observedList()
        }
        _ = try await observer.changedValue()
        try await change()
        _ = try await observer.changedValue()
        return runs.value == 2
    }

    @Test func seesItsOwnChangesAndAnotherConnections() async throws {
        var lists = library.observeEpisodes(matching: EpisodeQuery(isPlayed: false)).makeAsyncIterator()
        let first = try #require(await lists.next())
        try await library.setPlayed(true, for: first.rows[0].id)
        #expect(try await lists.next()?.changes(from: first).removedRows == [first.rows[0].id])
        try await PodcastLibrary(fileURL: harness.scratch["index.sqlite"]).setPlayed(true, for: first.rows[1].id)
        #expect(try await lists.next()?.rowCount == 4)
    }

    @Test func runsAgainOnlyForWhatTheQueryReads() async throws {
        let own = try await firstEpisode(of: shown)
        let foreign = try await firstEpisode(of: other)
        let oneShow = EpisodeQuery(feedIDs: [shown])
        #expect(try await reruns(oneShow) { try await library.setPosition(5, for: own) })
        #expect(try await !reruns(oneShow) { try await library.setStarred(false, for: own) })
        #expect(try await !reruns(oneShow) { try await library.setPosition(5, for: foreign) })
        #expect(try await !reruns(oneShow) { try await library.refresh() })
        harness.server.serve("/other", rss(media.items(1...4), title: "Other, renamed"))
        #expect(try await !reruns(oneShow) { try await library.refresh() })

        var newestUnplayed = EpisodeQuery(isPlayed: false, limit: 2)
        newestUnplayed.groupsByFeed = false
        #expect(try await !reruns(newestUnplayed) { try await library.setPosition(9, for: foreign) })
        #expect(try await reruns(newestUnplayed) { try await library.setPlayed(true, for: foreign) })
    }

    @Test func aWriteTellsObserversByItself() async throws {
        for script in ["UPDATE contents SET title = 'Renamed'", "UPDATE episodes SET season = 2", "DELETE FROM feeds"] {
            #expect(try await reruns(EpisodeQuery()) { try await library.execute(script) }, "\(script)")
        }
    }

    /// Whatever is done to the library, an observer must end up with what the query now gives.
    @Test(arguments: 0..<3)
    func missesNoChange(seed: Int) async throws {
        var dice = Dice(seed: seed)
        var queries = [EpisodeQuery(), EpisodeQuery(feedIDs: [other]), EpisodeQuery(isPlayed: true)]
        queries += Array(repeating: EpisodeQuery(limit: 2), count: 4)
        queries[3].isInProgress = true
        queries[4].isStarred = true
        queries[5].isWithdrawn = true
        queries[6].groupsByFeed = false
        queries += [.inbox, .upNext, .history, .downloaded, EpisodeQuery(order: .show), EpisodeQuery(), EpisodeQuery()]
        queries[queries.count - 2].isBookmarked = true
        queries[queries.count - 1].folder = "News"
        var observers = queries.map { query in
            Observer(database: library.database) { try QueryRunner(query, store: $0).observedList() }
        }
        var latest = queries.map { _ in EpisodeList() }
        for round in 0..<60 {
            try await makeSomeChange(&dice)
            for index in queries.indices {
                latest[index] = try await observers[index].changedValue() ?? latest[index]
                try #require(await library.episodes(matching: queries[index]) == latest[index], "round \(round)")
            }
        }
    }

    private func makeSomeChange(_ dice: inout Dice) async throws {
        let row = dice.pick(try await library.episodes().rows)
        switch dice.roll(0...16) {
        case 0: try await library.setPlayed(dice.oneIn(2), for: row.id)
        case 1: try await library.setStarred(dice.oneIn(2), for: row.id)
        case 2: try await library.setPosition(Double(dice.roll(0...2)), for: row.id)
        case 3: try await library.setPlayed(dice.oneIn(2), forAllEpisodesOf: row.feed.id)
        case 4: try await library.reorderFeeds([row.feed.id])
        case 5: try await library.purgeWithdrawnEpisodes()
        case 6 where try await library.subscriptions().count == 2: try await library.unsubscribe(from: other)
        case 6: try await library.subscribe(to: harness.server.url("/other"))
        case 7: try await library.queue.prepend([row.id])
        case 8: _ = try await library.queue.takeNext()
        case 9: try await library.inbox.dismiss([row.id])
        case 10: try await library.bookmarks.save(Bookmark(episodeID: row.id, time: 1))
        case 11: for bookmark in try await library.bookmarks.all() { try await library.bookmarks.remove(bookmark) }
        case 12: try await library.downloads.fetch([row.id])
        case 13: try await library.downloads.remove([row.id])
        case 14:
            let (order, isFiled) = (dice.pick([EpisodeOrder.oldestFirst, .show]), dice.oneIn(2))
            try await library.updateSettings(of: row.feed.id) { settings in
                settings.order = order
                settings.folders = isFiled ? ["News"] : []
            }
        default:
            harness.server.serve("/other", rss(media.items(1...dice.roll(1...4)), title: "Other \(dice.roll(1...2))"))
            try await library.refresh()
        }
    }

    @Test(arguments: [false, true])
    func endsWithItsTaskOrItsLibrary(closesLibrary: Bool) async throws {
        let count = Locked(0)
        let loop = Task { for try await _ in library.observeEpisodes() { count.update { $0 += 1 } } }
        try await eventually { count.value == 1 }
        if closesLibrary { try await library.close() } else { loop.cancel() }
        try await loop.value
        try await eventually { library.database.writeSignal.listenerCount == 0 }
    }
}

extension Server {
    /// Items whose media are on this server.
    fileprivate func items(_ numbers: ClosedRange<Int>) -> [Item] {
        numbers.map { number in
            var item = Item(number)
            item.media = url("/\(number).mp3").absoluteString
            return item
        }
    }
}
