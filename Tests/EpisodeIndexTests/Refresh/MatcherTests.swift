import EpisodeKit
import Foundation
import Testing

@testable import EpisodeIndex
@testable import EpisodeTestSupport

struct MatcherTests {
    @Test(arguments: MatcherCase.all)
    func losesNothingAndMisplacesNothing(in change: MatcherCase) {
        let outcome = change.outcome
        #expect(outcome.lost == 0)
        #expect(outcome.misplaced == 0)
    }

    @Test func anItemThatFitsTwoEpisodesEquallyIsNeither() {
        let item = EpisodeClues(guid: "episode-a", title: "", length: 4_801_234)
        let sameGUID = KnownEpisode(clues: EpisodeClues(guid: item.guid, title: ""))
        let sameSize = KnownEpisode(clues: EpisodeClues(title: "", length: item.length))
        #expect(EpisodeMatcher.match([item], to: [sameGUID], isWholeFeed: true) == [0])
        #expect(EpisodeMatcher.match([item], to: [sameSize], isWholeFeed: true) == [0])
        #expect(EpisodeMatcher.match([item], to: [sameGUID, sameSize], isWholeFeed: true) == [nil])
    }

    @Test func aPartialDocumentNeedsMoreEvidence() {
        let uploadedAgain = show(1...1, [.guid, .address, .noAudio])
        #expect(MatchOutcome(before: show(1...3), after: uploadedAgain, isWholeFeed: true).lost == 0)
        #expect(MatchOutcome(before: show(1...3), after: uploadedAgain, isWholeFeed: false).lost == 1)
    }

    /// The cost is the number of candidates, which must not grow with the number of items.
    @Test(arguments: [(true, false), (false, true), (true, true)])
    func thousandsThatShareATitleOrADayHaveFewCandidatesEach(sharesTitle: Bool, sharesDay: Bool) {
        func shape(_ clues: inout EpisodeClues, _: Int) {
            if sharesTitle { clues.title = "News" }
            if sharesDay { clues.published = Date(timeIntervalSince1970: 1_700_000_000) }
        }
        let before = show(1...2000, shape: shape)
        let after = show(1...2000, [.guid, .address], shape: shape)
        let index = ClueIndex(stored: before.map { KnownEpisode(clues: $0.clues) }, incoming: after.map(\.clues))
        #expect(index.incoming.map { index.candidates(for: $0, delay: 0).count }.max() ?? .max <= 12)
        let outcome = MatchOutcome(before: before, after: after)
        #expect(outcome.lost == 0)
        #expect(outcome.misplaced == 0)
    }

    @Test func absurdValuesTrapNothing() {
        let values: [Double] = [0, -1, 1e300, -1e300, .greatestFiniteMagnitude, 1e-300]
        let odd = values.enumerated().map { number, value in
            TrueItem(story: number).with {
                $0.published = Date(timeIntervalSince1970: value)
                $0.duration = value
            }
        }
        let after = PublisherEdit.guid.apply(to: odd)
        #expect(MatchOutcome(before: odd, after: after).misplaced == 0)
        let reversed = zip(after, odd.reversed()).map { item, other in
            item.with { $0.published = other.clues.published }
        }
        #expect(MatchOutcome(before: odd, after: reversed).misplaced == 0)
    }

    /// A show goes on for many rounds. In each, its publisher makes any mix of changes while episodes come and go.
    @Test(arguments: 0..<12)
    func manyMovesGiveNoDuplicateOrFalseMerge(seed: Int) throws {
        var dice = Dice(seed: seed)
        let reusedName = dice.pick(["", "", "title", "guid", "file"])
        func newEpisode(_ number: Int, after newest: TrueItem?) -> TrueItem {
            let subject = dice.pick(["Tides", "Rope & knots", "The pilot's launch", "Fog"])
            let gap = Double(86_400 + dice.roll(0...9) * 600)
            return TrueItem(story: number).with { clues in
                clues.title = reusedName == "title" ? "Daily news" : "\(subject) of \(Self.word(for: number))"
                if reusedName == "guid" { clues.guid = "day-\(number % 20)" }
                if reusedName == "file" { clues.media = "https://example.com/day-\(number % 20).mp3" }
                clues.duration = 600 + 211 * Double(number)
                if let date = newest?.clues.published { clues.published = date + gap }
            }
        }
        var feed: [TrueItem] = []
        var withdrawn: [TrueItem] = []
        for number in 1...14 { feed.insert(newEpisode(number, after: feed.first), at: 0) }

        for round in 1...10 {
            let before = feed
            for _ in 0..<dice.roll(0...3) { feed.insert(newEpisode(feed[0].truth + 1, after: feed.first), at: 0) }
            let dropped = feed.dropFirst(14)
            feed = Array(feed.prefix(14))
            // With one title for all, only the date and the duration tell episodes apart, so one of them has to stay.
            let dates: [PublisherEdit?] = [nil, .zone, .summerTime, .midnight, .minutes, round == 10 ? .reset : nil]
            let audio: [PublisherEdit?] = [nil, .encoded, reusedName == "title" && round == 10 ? nil : .adverts]
            let kinds: [[PublisherEdit?]] = [
                [nil, .guid, .guid, .noGUID], [nil, .address, .tracker, .signed], dates,
                [nil, nil, .renumbered, round == 5 ? .suffixed : nil, round == 3 ? .numbered : nil, .retyped], audio,
            ]
            let edits = kinds.compactMap { dice.pick($0) }
            for edit in edits { feed = edit.apply(to: feed, round: round) }
            let outcome = MatchOutcome(before: before, withdrawn: withdrawn, after: feed)
            let place: Comment = "round \(round) of a show that reuses “\(reusedName)”: \(edits.names)"
            try #require(outcome.lost == 0, place)
            try #require(outcome.misplaced == 0, place)
            withdrawn = before.filter { item in dropped.contains { $0.truth == item.truth } } + withdrawn
        }
    }

    private static func word(for number: Int) -> String {
        String(number).map { ["ba", "ce", "di", "fo", "gu", "ha", "je", "ki", "lo", "mu"][$0.wholeNumberValue ?? 0] }
            .joined()
    }
}
