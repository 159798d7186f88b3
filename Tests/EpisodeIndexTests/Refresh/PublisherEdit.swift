import Foundation

@testable import EpisodeIndex

/// An item whose true identity is known, though the matcher never sees it.
struct TrueItem {
    var truth: Int
    var clues: EpisodeClues

    /// An episode of an ordinary daily show.
    init(story number: Int) {
        truth = number
        clues = EpisodeClues(
            guid: "g\(number)", media: "https://example.com/\(number)/audio.mp3", title: "Story \(number)",
            published: Date(timeIntervalSince1970: 1_700_000_000 + Double(number) * 86_400),
            length: 3_000_001 + 1234 * Int64(number), duration: 600 + 37 * Double(number))
    }

    func with(_ change: (inout EpisodeClues) -> Void) -> TrueItem {
        var item = self
        change(&item.clues)
        return item
    }
}

/// Something that a publisher, or a new host, does to every item of a feed.
enum PublisherEdit: String, CaseIterable {
    case guid, noGUID, address, tracker, signed
    case zone, summerTime, midnight, minutes, reset
    case numbered, renumbered, suffixed, retyped
    case encoded, adverts, noAudio

    /// - Parameter round: Makes the new values differ from those of an earlier edit.
    func apply(to items: [TrueItem], round: Int = 1) -> [TrueItem] {
        items.enumerated().map { index, item in
            item.with {
                apply(to: &$0, number: items.count - index, name: "\(round)x\(item.truth)x\(index)", round: round)
            }
        }
    }

    private func apply(to clues: inout EpisodeClues, number: Int, name: String, round: Int) {
        func setTime(_ change: (Double) -> Double) {
            clues.published = clues.published.map { Date(timeIntervalSince1970: change($0.timeIntervalSince1970)) }
        }
        func isSummer(_ time: Double) -> Bool {
            (85...300).contains((time / 86_400).truncatingRemainder(dividingBy: 365.25))
        }
        switch self {
        case .guid: clues.guid = "new-" + name
        case .noGUID: clues.guid = nil
        case .address: clues.media = clues.media.map { _ in "https://new.example.com/\(name)/audio.mp3" }
        case .tracker:
            clues.media = clues.media?.replacingOccurrences(of: "://", with: "://t.example.com/redirect.mp3/")
        case .signed: clues.media = clues.mediaWithoutQuery.map { "\($0)?signature=\(name)" }
        case .zone: setTime { $0 + 5 * 3600 }
        case .summerTime: setTime { $0 - (isSummer($0) ? 7 : 8) * 3600 }
        case .midnight: setTime { ($0 / 86_400).rounded(.down) * 86_400 }
        case .minutes: setTime { ($0 / 60).rounded() * 60 }
        case .reset: setTime { _ in 1_900_000_000 + Double(round * 1_000_000 + number) }
        case .numbered: clues.title = "Ep. \(number): \(clues.title)"
        case .renumbered:
            let rest = clues.title.drop { $0.isNumber || "#:.- ".contains($0) }
            clues.title = "#\(number + round) \(rest)"
        case .suffixed: clues.title += " | The Harbour Network"
        case .retyped:
            clues.title = clues.title.uppercased().replacingOccurrences(of: "'", with: "’").replacingOccurrences(
                of: "&", with: "and")
        case .encoded:
            clues.duration = clues.duration.map { $0 + Double(1 + number % 4) }
            clues.length = clues.length.map { $0 + 4321 }
        case .adverts:
            clues.duration = clues.duration.map { $0 + Double(30 + number * 7 % 90) }
            clues.length = clues.length.map { $0 + 480_017 + Int64(number) }
        case .noAudio:
            clues.duration = nil
            clues.length = nil
        }
    }
}

/// What the matcher made of a change.
struct MatchOutcome {
    /// Known episodes that were taken for new.
    var lost = 0
    /// Items that were taken for another episode.
    var misplaced = 0

    init(before: [TrueItem], withdrawn: [TrueItem] = [], after: [TrueItem], isWholeFeed: Bool = true) {
        let stored =
            before.map { KnownEpisode(clues: $0.clues) }
            + withdrawn.map { KnownEpisode(clues: $0.clues, isWithdrawn: true) }
        let truths = (before + withdrawn).map(\.truth)
        let known = Set(truths)
        for (item, match) in zip(after, EpisodeMatcher.match(after.map(\.clues), to: stored, isWholeFeed: isWholeFeed))
        {
            if let match {
                if truths[match] != item.truth { misplaced += 1 }
            } else if known.contains(item.truth) {
                lost += 1
            }
        }
    }
}

extension [PublisherEdit] {
    var names: String { map(\.rawValue).joined(separator: " ") }
}
