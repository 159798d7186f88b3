import Foundation

@testable import EpisodeIndex
@testable import EpisodeTestSupport

/// A feed before and after a change, in which the matcher must lose nothing and misplace nothing.
struct MatcherCase: CustomStringConvertible {
    let description: String
    let before: [TrueItem]
    let after: [TrueItem]
    var withdrawn: [TrueItem] = []

    init(_ description: String, _ before: [TrueItem], _ after: [TrueItem], withdrawn: [TrueItem] = []) {
        self.description = description
        self.before = before
        self.after = after
        self.withdrawn = withdrawn
    }

    var outcome: MatchOutcome { MatchOutcome(before: before, withdrawn: withdrawn, after: after) }
}

/// A feed with these episodes, newest first, each changed by `shape`.
func show(
    _ numbers: ClosedRange<Int>, _ edits: [PublisherEdit] = [], shape: (inout EpisodeClues, Int) -> Void = { _, _ in }
)
    -> [TrueItem]
{
    let items = numbers.reversed().map { number in TrueItem(story: number).with { shape(&$0, number) } }
    return edits.reduce(items) { $1.apply(to: $0) }
}

extension MatcherCase {
    private static func news(_ clues: inout EpisodeClues, _: Int) { clues.title = "News" }

    private static func hourly(_ clues: inout EpisodeClues, _ number: Int) {
        clues.title = "News"
        clues.published = Date(timeIntervalSince1970: 1_700_000_000 + Double(number) * 3600)
    }

    /// Ten episodes come out again the next year, under titles that differ only in the year.
    private static func rerun(_ clues: inout EpisodeClues, _ number: Int) {
        let subject = "Tides Rope Fog Ice Gulls Nets Buoys Cranes Locks Sails".split(separator: " ")[number % 10]
        clues.title = "\(subject) (\(number <= 10 ? 2021 : 2022))"
    }

    /// The show reuses the names that are listed, every `period` episodes.
    private static func reusing(_ names: String, every period: Int, file: String = "slot", hoursApart: Double = 24)
        -> (inout EpisodeClues, Int) -> Void
    {
        { clues, number in
            let slot = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"][number % period]
            if names.contains("title") { clues.title = "\(slot) show" }
            if names.contains("guid") { clues.guid = "slot-\(slot)" }
            if names.contains("file") { clues.media = "https://example.com/\(file)-\(slot).mp3" }
            clues.published = Date(timeIntervalSince1970: 1_700_000_000 + Double(number) * hoursApart * 3600)
        }
    }

    /// Shows that reuse names for new episodes.
    static var reuses: [MatcherCase] {
        var cases: [MatcherCase] = []
        for names in ["title", "guid", "file", "title file", "title guid", "guid file", "title guid file"] {
            for hours in [1.0, 24] {
                let bulletin = reusing(names, every: 1, hoursApart: hours)
                cases.append(
                    .init(
                        "a bulletin reuses \(names) after \(hours) h", show(1...1, shape: bulletin),
                        show(2...2, shape: bulletin)))
                let week = reusing(names, every: 7, hoursApart: hours)
                cases.append(
                    .init(
                        "seven slots reuse \(names) after \(hours) h", show(1...7, shape: week),
                        show(8...14, shape: week)))
            }
            let week = reusing(names, every: 7)
            cases.append(.init("one weekday reuses \(names)", show(1...7, shape: week), show(2...8, shape: week)))
            cases.append(
                .init(
                    "three weekdays reuse \(names), signed anew", show(1...7, shape: week),
                    show(4...10, [.signed], shape: week)))
            cases.append(
                .init(
                    "weekdays reuse \(names) during a move", show(1...7, shape: week),
                    show(3...9, [.guid, .address, .zone], shape: week)))
            cases.append(
                .init(
                    "weekdays have reused \(names) for weeks", show(22...28, shape: week), show(24...30, shape: week),
                    withdrawn: show(1...21, shape: week)))
            let latest = reusing(names + " file", every: 1, file: "latest")
            cases.append(
                .init(
                    "latest.mp3 reuses \(names), without sizes", show(1...1, [.noAudio], shape: latest),
                    show(2...2, [.noAudio], shape: latest)))
        }
        let week = reusing("title file", every: 7)
        cases.append(
            .init("weekdays without sizes", show(1...7, [.noAudio], shape: week), show(8...14, [.noAudio], shape: week))
        )
        cases.append(
            .init("three hourly bulletins are replaced", show(1...3, shape: hourly), show(4...6, shape: hourly)))
        for edits: [PublisherEdit] in [[], [.noAudio], [.reset]] {
            func season(_ clues: inout EpisodeClues, _ number: Int) {
                clues.guid = "\(number % 100)"
                clues.title = "Episode \(number % 100)"
                clues.media = "https://example.com/s\(number / 100)/ep\(number % 100).mp3"
            }
            cases.append(
                .init(
                    "season 2 reuses guids, titles and file names \(edits.names)", show(101...106, shape: season),
                    show(201...206, edits, shape: season)))
        }
        return cases
    }

    /// Feeds whose guids count positions, so that each new episode shifts them all.
    static var positions: [MatcherCase] {
        func window(_ numbers: ClosedRange<Int>, prefix: String, isDated: Bool, _ edits: [PublisherEdit]) -> [TrueItem]
        {
            show(numbers, edits) { clues, number in
                clues.guid = prefix + "\(numbers.upperBound - number)"
                if !isDated { clues.published = nil }
            }
        }
        var cases: [MatcherCase] = []
        for prefix in ["", "item-"] {
            for isDated in [true, false] {
                for edits: [PublisherEdit] in [[], [.noAudio]] {
                    for step in [1, 3, 10] {
                        cases.append(
                            .init(
                                "guids “\(prefix)N” move by \(step), dated \(isDated) \(edits.names)",
                                window(1...10, prefix: prefix, isDated: isDated, edits),
                                window(1 + step...10 + step, prefix: prefix, isDated: isDated, edits)))
                    }
                }
            }
        }
        return cases
    }

    /// Moves of small feeds, with new and dropped episodes at the same time.
    static var moves: [MatcherCase] {
        var cases: [MatcherCase] = []
        for dates: [PublisherEdit] in [[], [.zone], [.summerTime], [.midnight], [.minutes], [.reset]] {
            for audio: [PublisherEdit] in [[], [.encoded]] {
                let edits = [.guid, .address] + dates + audio
                cases.append(.init("numbered, \(edits.names)", show(1...8), show(3...10, edits + [.numbered])))
                cases.append(
                    .init("daily news, \(edits.names)", show(1...30, shape: news), show(4...33, edits, shape: news)))
                cases.append(
                    .init(
                        "hourly news, \(edits.names)", show(1...24, shape: hourly), show(3...26, edits, shape: hourly)))
            }
            cases.append(
                .init("adverts, \(dates.names)", show(1...8), show(3...10, [.guid, .address, .adverts] + dates)))
            for titles: [PublisherEdit] in [[.numbered], [.suffixed]] {
                let edits = [.guid, .address, .adverts] + dates + titles
                cases.append(
                    .init("a rerun, \(edits.names)", show(1...18, shape: rerun), show(3...20, edits, shape: rerun)))
            }
            guard dates != [.reset] else { continue }
            cases.append(
                .init(
                    "daily news without sizes, \(dates.names)", show(1...30, [.noAudio], shape: news),
                    show(4...33, [.noAudio, .guid, .address] + dates, shape: news)))
        }
        cases.append(.init("a feed of one episode", show(1...1), show(1...1, [.guid, .address, .zone])))
        cases.append(
            .init(
                "only the older half", show(1...20), show(11...20) + show(1...10, [.guid, .address, .zone, .encoded])))
        cases.append(
            .init(
                "an earlier move left duplicates", show(1...9, [.guid, .address]),
                show(1...9, [.noGUID, .tracker, .zone, .encoded]),
                withdrawn: show(1...9)))
        return cases
    }

    /// Changes to one episode.
    static var corrections: [MatcherCase] {
        func corrected(_ name: String, withdrawn: [TrueItem] = [], _ change: (inout EpisodeClues) -> Void)
            -> MatcherCase
        {
            MatcherCase(name, show(1...3), [TrueItem(story: 3).with(change)] + show(1...2), withdrawn: withdrawn)
        }
        func replaceFile(_ clues: inout EpisodeClues) {
            clues.media = "https://example.com/fixed.mp3"
            clues.length = 9_876_543
            clues.duration = 2000
        }
        let duplicate = TrueItem(story: -9).with { $0.guid = "g3" }
        return [
            corrected("a new file and a new date") {
                replaceFile(&$0)
                $0.published? += 86_400
            },
            corrected("a new file, guid and title stay") { replaceFile(&$0) },
            corrected("a new file and title, with a withdrawn episode of the same guid", withdrawn: [duplicate]) {
                replaceFile(&$0)
                $0.title = "Quite another"
            },
            corrected("uploaded again") {
                $0.guid = "again"
                $0.media = "https://example.com/again.mp3"
                $0.length = 9_876_543
            },
            corrected("tagged anew after a week") {
                $0.published? += 7 * 86_400
                $0.length? += 17
            },
            corrected("released again a year later") { $0.published? += 365 * 86_400 },
            corrected("the date is dropped") { $0.published = nil },
            corrected("the media is dropped") { $0 = EpisodeClues(guid: $0.guid, title: $0.title) },
        ]
    }

    /// Shows whose whole window has turned over, with durations so close that some agree by chance.
    static var turnovers: [MatcherCase] {
        (0..<8).flatMap { seed -> [MatcherCase] in
            var dice = Dice(seed: seed)
            func window(_ numbers: ClosedRange<Int>, hoursApart: Double, title: (Int) -> String) -> [TrueItem] {
                show(numbers) { clues, number in
                    clues.title = title(number)
                    clues.duration = Double(dice.roll(271...331))
                    // At a constant bit rate, the size then agrees too.
                    if seed.isMultiple(of: 2) { clues.length = clues.duration.map { Int64($0) * 16_000 + 417 } }
                    clues.published = Date(timeIntervalSince1970: 1_700_000_000 + Double(number) * hoursApart * 3600)
                }
            }
            func hourly(_ numbers: ClosedRange<Int>) -> [TrueItem] {
                window(numbers, hoursApart: 1) { "News at \($0 % 24):00" }
            }
            func daily(_ numbers: ClosedRange<Int>) -> [TrueItem] {
                window(numbers, hoursApart: 24) { _ in "Briefing" }
            }
            func book(_ numbers: ClosedRange<Int>, hoursApart: Double) -> [TrueItem] {
                window(numbers, hoursApart: hoursApart) { "Chapter \($0 % 10)" }
            }
            return [
                .init("twelve hours later, seed \(seed)", hourly(25...36), hourly(37...48), withdrawn: hourly(1...24)),
                .init("a day later, seed \(seed)", hourly(1...24), hourly(25...48)),
                .init("five days later, seed \(seed)", daily(31...35), daily(36...40), withdrawn: daily(1...30)),
                .init(
                    "another book at once, seed \(seed)", book(1...8, hoursApart: 24),
                    book(1_000_001...1_000_008, hoursApart: 0.01)),
            ]
        }
    }

    /// Feeds in which only the dates and the audio say anything new.
    static var redatings: [MatcherCase] {
        func constant(_ clues: inout EpisodeClues, _: Int) {
            clues.title = "News"
            clues.length = 4_801_234
            clues.duration = 300
        }
        func later(by days: Double, _ items: [TrueItem]) -> [TrueItem] {
            items.map { $0.with { $0.published? += days * 86_400 } }
        }
        func titled(_ clues: inout EpisodeClues, _ number: Int) {
            clues.title = ["Mending nets at dawn", "Why ropes creak so", "A pilot climbs aboard"][number % 3]
        }
        let bulletin = reusing("title guid file", every: 1)
        return [
            .init("a bulletin of constant size", show(1...1, shape: constant), show(2...2, shape: constant)),
            .init(
                "a bulletin beside a trailer", show(5...5, shape: bulletin) + show(1...1),
                show(6...6, shape: bulletin) + show(1...1)),
            .init("two days later, with adverts", show(1...20), later(by: 2, show(1...20, [.adverts]))),
            .init(
                "a year later, with adverts", show(1...3, shape: titled),
                later(by: 365, show(1...3, [.adverts], shape: titled))),
            .init("two of three uploaded again", show(1...3), later(by: 0.05, show(2...3, [.adverts])) + show(1...1)),
            .init("dated to each request", show(1...5, [.reset]), later(by: 9, show(1...5, [.reset, .adverts]))),
        ]
    }

    static var all: [MatcherCase] { reuses + positions + moves + corrections + turnovers + redatings }
}
