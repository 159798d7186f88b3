import EpisodeKit
import Foundation
import Testing

@testable import EpisodeIndex
@testable import EpisodeTestSupport

struct MergingTests {
    let harness: Harness
    var library: PodcastLibrary { harness.library }

    init() throws { harness = try Harness() }

    /// The episodes as a host gives them that has new guids and addresses, and a clock that is off by hours.
    private func atHost(_ host: Int, _ numbers: ClosedRange<Int>) -> [Item] {
        numbers.map { number in
            var item = Item(
                number * 48 + host * 5, title: "Story \(number)",
                extra: "<itunes:duration>\(601 + 37 * number)</itunes:duration>")
            item.guid = "host\(host)-\(number)"
            item.media = "https://example.com/host\(host)-\(number)/audio.mp3"
            return item
        }
    }

    /// Leaves duplicates, as a refresh of release 1.0 did: the stored episodes are out of the matcher's sight.
    private func moveUnrecognised(to items: [Item]) async throws {
        try await library.execute(
            "UPDATE episodes SET feed = 2, is_withdrawn = 1, rank_in_feed = rank_in_feed - 100 WHERE feed = 1")
        harness.server.serve("/feed", rss(items))
        try await library.refresh([library.subscriptions()[0].id])
        try await library.execute("UPDATE episodes SET feed = 1")
    }

    private func subscribe(to items: [Item]) async throws -> [EpisodeID] {
        try await harness.subscribe(rss(items))
        try await harness.subscribe(rss([], title: "Empty"), at: "/empty")
        return try await harness.rows().rows.map(\.id)
    }

    @Test func repairMergesTheDuplicatesOfSeveralMoves() async throws {
        let first = try await subscribe(to: atHost(0, 1...5))
        for id in first { try await library.setPlayed(true, for: id) }
        try await library.setPosition(10, for: first[0])
        try await moveUnrecognised(to: atHost(1, 2...5))
        try await library.setStarred(true, for: harness.rows { $0.isWithdrawn = false }.rows[1].id)
        try await moveUnrecognised(to: atHost(2, 2...6))
        let current = try await harness.rows { $0.isWithdrawn = false }.rows.map(\.id)
        try await library.setPosition(20, for: current[1])

        let report = try await PodcastLibrary.repair(fileURL: harness.scratch["index.sqlite"])
        #expect(report.mergedEpisodeCount == 8)
        #expect(report.damagedFileURL == nil)
        #expect(try await harness.rows().rows.prefix(5).map(\.id) == current)
        let played = PlaybackState(isPlayed: true)
        let expected = [
            PlaybackState(), PlaybackState(isPlayed: true, position: 20),
            PlaybackState(isPlayed: true, isStarred: true),
            played, played, played,
        ]
        #expect(try await harness.rows().rows.map(\.state) == expected)
    }

    @Test func repairLeavesADailyShowsPastAlone() async throws {
        func bulletin(_ number: Int) -> Item {
            var item = Item(number * 24, title: "News", extra: "<itunes:duration>\(290 + number)</itunes:duration>")
            item.media = "https://example.com/latest.mp3"
            return item
        }
        try await harness.subscribe(rss([bulletin(1)]))
        for number in 2...3 { try await harness.refresh(to: .text(rss([bulletin(number)]))) }
        #expect(try await PodcastLibrary.repair(fileURL: harness.scratch["index.sqlite"]).mergedEpisodeCount == 0)
        #expect(try await harness.rows().rowCount == 3)
    }

    @Test(arguments: [false, true])
    func anAppMergesTwoEpisodesAndCanGetBothBack(keepsOldID: Bool) async throws {
        let old = try await subscribe(to: items([1]))[0]
        try await library.setPosition(30, for: old)
        try await harness.refresh(to: .text(rss(items([2]))))
        let new = try await harness.rows().rows[0].id
        try await library.mergeEpisode(keepsOldID ? new : old, into: keepsOldID ? old : new)
        #expect(try await harness.rows().rows.map(\.id) == [keepsOldID ? old : new])
        #expect(try await library.states() == ["Episode 2": PlaybackState(position: 30)])
        #expect(try await library.search("episode").rowCount == 1)

        try await library.setPosition(99, for: keepsOldID ? old : new)
        try await harness.refresh(to: .text(rss(items(1...2))))
        #expect(try await library.states().mapValues(\.position) == ["Episode 1": 30, "Episode 2": 99])
    }

    @Test func twoEpisodesOfTheFeedCannotBeMerged() async throws {
        let ids = try await subscribe(to: items(1...2))
        for other in ids {
            #expect(
                await failure(LibraryError.self) { try await library.mergeEpisode(other, into: ids[0]) }?.code
                    == .invalidArgument)
        }
    }
}
