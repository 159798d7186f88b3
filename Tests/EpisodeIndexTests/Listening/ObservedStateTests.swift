import EpisodeIndex
import EpisodeKit
import EpisodeObservable
import Foundation
import Observation
import Testing

@testable import EpisodeTestSupport

struct ObservedStateTests {
    let harness: Harness
    let row: EpisodeList.Row
    var library: PodcastLibrary { harness.library }

    init() async throws {
        harness = try Harness()
        try await harness.subscribe(rss(items([1])))
        row = try await harness.rows().rows[0]
    }

    /// The value that follows a change.
    private func value<Values: AsyncSequence>(of values: Values, after change: () async throws -> Void) async throws
        -> Values.Element
    {
        var iterator = values.makeAsyncIterator()
        _ = try await iterator.next()
        try await change()
        return try #require(await iterator.next())
    }

    @Test(.timeLimit(.minutes(3))) func subscriptionsAreObservedWithTheirCountsAndErrors() async throws {
        let subscriptions = library.observeSubscriptions()
        #expect(
            try await value(of: subscriptions) { try await library.setPlayed(true, for: row.id) }[0].unplayedCount == 0)
        #expect(
            try await value(of: subscriptions) { try await harness.refresh(to: .init(status: 500)) }[0].lastError?
                .httpStatus == 500)
        #expect(
            try await value(of: subscriptions) { try await harness.refresh(to: .text(rss(items([2, 1])))) }[0]
                .inboxCount == 1)
        #expect(try await value(of: subscriptions) { try await library.inbox.dismissAll() }[0].inboxCount == 0)
        #expect(try await value(of: subscriptions) { try await library.unsubscribe(from: row.feed.id) } == [])
    }

    @Test(.timeLimit(.minutes(3))) func aRowShowsThatItIsQueued() async throws {
        let queued = try await value(of: library.observeRow(for: row.id)) { try await library.queue.append([row.id]) }
        #expect(queued?.isQueued == true)
    }

    @Test(.timeLimit(.minutes(3))) func aRowIsNilOnceItsFeedIsRemoved() async throws {
        let removed = try await value(of: library.observeRow(for: row.id)) {
            try await library.unsubscribe(from: row.feed.id)
        }
        #expect(removed == nil)
    }

    @Test(.timeLimit(.minutes(3))) func aQueueIsObserved() async throws {
        try await library.queue.append([row.id])
        let list = try await value(of: library.observeEpisodes(matching: .upNext)) {
            try await library.queue.removeAll()
        }
        #expect(list.rowCount == 0)
    }

    @Test(.timeLimit(.minutes(3))) func theNamesOfQueuesAreObserved() async throws {
        let names = try await value(of: library.observeQueueNames()) {
            try await library.queue(named: "Car").append([row.id])
        }
        #expect(names == ["Car"])
    }

    @Test(.timeLimit(.minutes(3))) func theHistoryIsObserved() async throws {
        let list = try await value(of: library.observeEpisodes(matching: .history)) {
            try await library.setPosition(3, for: row.id)
        }
        #expect(list.rows.map(\.id) == [row.id])
    }

    @Test(.timeLimit(.minutes(3))) func bookmarksAreObserved() async throws {
        let bookmark = Bookmark(episodeID: row.id, time: 2)
        let all = try await value(of: library.bookmarks.observe()) { try await library.bookmarks.save(bookmark) }
        #expect(all == [bookmark])
    }

    @Test(.timeLimit(.minutes(3))) func anAppsDataIsObserved() async throws {
        let rating = library.appData(Int.self, key: "rating")
        #expect(try await value(of: rating.observe(row.id)) { try await rating.set(5, for: row.id) } == 5)
        #expect(try await value(of: rating.observe(row.feed.id)) { try await rating.set(3, for: row.feed.id) } == 3)
    }

    @Test(.timeLimit(.minutes(3))) func smartListsAreObserved() async throws {
        let list = SmartList(name: "A", query: .inbox)
        let all = try await value(of: library.smartLists.observe()) { try await library.smartLists.save(list) }
        #expect(all == [list])
    }

    @Test(.timeLimit(.minutes(3))) func aFoldersEpisodesAreObserved() async throws {
        var inFolder = EpisodeQuery()
        inFolder.folder = "News"
        let filed = try await value(of: library.observeEpisodes(matching: inFolder)) {
            try await library.updateSettings(of: row.feed.id) { $0.folders = [FeedFolder(path: ["News", "Local"])] }
        }
        #expect(filed.rows.map(\.id) == [row.id])
    }

    @available(macOS 14, *)
    @MainActor @Test func aLiveListFollowsTheLibraryAndItsQuery() async throws {
        let live = LiveEpisodeList(.upNext, in: library)
        try await eventually { !live.isLoading }
        let hasChanged = Locked(false)
        withObservationTracking {
            _ = live.list
        } onChange: {
            hasChanged.update { $0 = true }
        }
        try await library.queue.append([row.id])
        try await eventually { live.list.rowCount == 1 }
        #expect(hasChanged.value)
        live.query = .history
        try await eventually { !live.isLoading }
        #expect(live.list.rowCount == 0)
    }
}
