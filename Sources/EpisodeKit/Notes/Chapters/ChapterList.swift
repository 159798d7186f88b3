import Foundation

/// Consecutive lines with timestamps. They may be chapters, or a transcript, verses, a timetable or tracks' lengths.
struct ChapterList {
    private let candidates: [ChapterCandidate]

    init(candidates: [ChapterCandidate]) {
        // A few verses may be cited among chapters that are typed another way.
        let isTypedTimeLast = candidates.contains { $0.endsWithTime && !$0.looksLikeVerse }
        let hasFewVerses = candidates.count(where: \.looksLikeVerse) * 2 < candidates.count
        self.candidates = hasFewVerses && !isTypedTimeLast ? candidates.filter { !$0.citesScripture } : candidates
    }

    /// Empty if the lines are something else. A time that is out of order is left out.
    var chapters: [Chapter] {
        let rising = Self.longestRisingSequence(in: candidates)
        // A single timestamp is more likely a time of day, and times that mostly do not rise are lengths.
        guard rising.count >= 2, rising.count * 3 >= Set(candidates.map(\.time)).count * 2 else { return [] }
        let list = ChapterList(candidates: rising)
        return list.isTranscript || list.isVerses || list.isTimetable ? [] : rising.map(\.chapter)
    }

    // MARK: What is no list of chapters

    private var isTranscript: Bool {
        if candidates[0].followsTranscriptHeading || isMost(where: \.introducesSpeech) { return true }
        let gaps = zip(candidates, candidates.dropFirst()).map { $1.time - $0.time }.sorted()
        let usualGap = gaps[gaps.count / 2]
        // Nobody marks a chapter every few seconds, nor writes a paragraph for each minute.
        if usualGap < (gaps.count == 1 ? 3 : 10) { return true }
        if usualGap < 60, gaps.count > 1, isMost(where: \.isSentence) { return true }
        // Speech has some 14 characters to the second, and a chapter's summary far fewer.
        let longestSummary = max(200, Int(usualGap) * 3)
        if isMost(where: { $0.title.utf8.count > longestSummary }) { return true }
        return isDialogue(usualGap: usualGap)
    }

    /// Whether nearly every title is, or starts with, one of a few names that take turns.
    private func isDialogue(usualGap: TimeInterval) -> Bool {
        let speakers = candidates.map { $0.title.prefix { $0 != ":" && $0 != "：" } }
        let turnCounts = Dictionary(speakers.map { ($0, 1) }, uniquingKeysWith: +)
        let returningCount = speakers.count { turnCounts[$0, default: 0] > 1 }
        if speakers.count == 3 { return returningCount >= 2 && (usualGap < 60 || isMost(where: \.isSentence)) }
        guard speakers.count > 3, returningCount * 5 >= speakers.count * 4 else { return false }
        let changeCount = zip(speakers, speakers.dropFirst()).count { $0 != $1 }
        // Hosts who take turns to present something give it a title, and not a sentence.
        let isSpeech = isMost { $0.isSentence || !$0.title.contains(where: ":：".contains) }
        let fewTakeTurns = turnCounts.count <= 4 && changeCount * 3 >= speakers.count * 2
        return usualGap < 60 || (isSpeech && fewTakeTurns)
    }

    private var isVerses: Bool { candidates[0].time >= 60 && isMost(where: \.citesScripture) }

    /// Events are at round times, from the morning on; chapters start early, and at any second.
    private var isTimetable: Bool {
        candidates.allSatisfy { candidate in
            (6 * 60...24 * 60).contains(candidate.time) && candidate.time.truncatingRemainder(dividingBy: 5) == 0
        }
    }

    private func isMost(where isCounted: (ChapterCandidate) -> Bool) -> Bool {
        candidates.count(where: isCounted) * 2 > candidates.count
    }

    // MARK: Order

    /// Of equally long sequences, the one with the earliest lines.
    private static func longestRisingSequence(in candidates: [ChapterCandidate]) -> [ChapterCandidate] {
        // Patience sorting from the end: the latest time at which a sequence of each length can start.
        var latestStarts: [TimeInterval] = []
        var lengths = [Int](repeating: 0, count: candidates.count)
        for index in candidates.indices.reversed() {
            let time = candidates[index].time
            let lengthAfter = latestStarts.lengthOfSortedPrefix { $0 > time }
            if lengthAfter == latestStarts.count { latestStarts.append(time) } else { latestStarts[lengthAfter] = time }
            lengths[index] = lengthAfter + 1
        }
        var sequence: [ChapterCandidate] = []
        for (candidate, length) in zip(candidates, lengths) where length == latestStarts.count - sequence.count {
            if let last = sequence.last, candidate.time <= last.time { continue }
            sequence.append(candidate)
        }
        return sequence
    }
}

extension ChapterCandidate {
    /// The books whose names have several words, or that are often cited after other words. Any book of one word is
    /// known by its form, in every language.
    private static let books: Set = [
        "genesis", "exodus", "leviticus", "numbers", "deuteronomy", "joshua", "samuel", "kings", "chronicles", "job",
        "psalm", "psalms", "proverbs", "ecclesiastes", "solomon", "songs", "isaiah", "jeremiah", "ezekiel", "daniel",
        "jonah", "micah", "matthew", "mark", "luke", "john", "acts", "romans", "corinthians", "galatians", "ephesians",
        "philippians", "colossians", "thessalonians", "timothy", "hebrews", "james", "peter", "revelation", "quran",
    ]

    fileprivate var citesScripture: Bool {
        guard looksLikeVerse else { return false }
        let words = title.lowercased().split { !$0.isLetter }
        guard let lastWord = words.last else { return false }
        return words.count == 1 || Self.books.contains(String(lastWord))
    }

    fileprivate var isSentence: Bool { title.utf8.count > 120 || title.last.map(".?!…。".contains) == true }
}
