import Foundation

/// Finds chapters in show notes. ``ChapterLine`` proposes candidates, this sorts them into lists, and
/// ``ChapterList`` says which of those are chapters.
enum TimestampChapters {
    private static let transcriptHeadings: Set = [
        "transcript", "transcription", "transkript", "episode transcript", "full transcript",
    ]

    static func chapters(in plainText: String) -> [Chapter] {
        let paragraphs = plainText.components(separatedBy: "\n\n").map {
            $0.split(separator: "\n").map(ChapterLine.init)
        }
        let candidates = candidates(
            in: paragraphs.flatMap { $0 }, titleOffset: titlesComeFirst(in: paragraphs) ? -1 : 1)
        let lists = lists(of: candidates).map { ChapterList(candidates: $0).chapters }
        return lists.max { $0.count < $1.count } ?? []
    }

    /// - Parameter titleOffset: Where the title of a time on its own line is.
    private static func candidates(in lines: [ChapterLine], titleOffset: Int) -> [ChapterCandidate] {
        var candidates: [ChapterCandidate] = []
        for (index, line) in lines.enumerated() {
            var found: [ChapterCandidate] = []
            if case .candidates(let list) = line {
                found = list
            } else if case .time(let time) = line, let title = text(of: lines, at: index + titleOffset) {
                found.appendIfPresent(ChapterCandidate(time: time, title: TimestampMatch.Text(title.unicodeScalars)))
            }
            if !found.isEmpty, isTranscriptHeading(text(of: lines, at: index - 1)) {
                found[0].followsTranscriptHeading = true
            }
            candidates += found
        }
        return candidates
    }

    /// A time on its own line comes before its title, unless the last such time ends the notes, or a paragraph that
    /// has a title for it.
    private static func titlesComeFirst(in paragraphs: [[ChapterLine]]) -> Bool {
        guard let index = paragraphs.lastIndex(where: { $0.contains(where: \.isTime) }) else { return false }
        return paragraphs[index].last?.isTime == true && (paragraphs[index].count > 1 || index == paragraphs.count - 1)
    }

    private static func text(of lines: [ChapterLine], at index: Int) -> Substring? {
        guard lines.indices.contains(index), case .text(let text) = lines[index] else { return nil }
        return text
    }

    private static func isTranscriptHeading(_ line: Substring?) -> Bool {
        guard let line, line.utf8.count < 40 else { return false }
        return transcriptHeadings.contains(line.lowercased().trimmingCharacters(in: CharacterSet.letters.inverted))
    }

    /// Notes may have several lists, such as chapters and a transcript. A new one begins where the times start over,
    /// which one mistyped time cannot make them do.
    private static func lists(of candidates: [ChapterCandidate]) -> [[ChapterCandidate]] {
        var lists: [[ChapterCandidate]] = [[]]
        for (index, candidate) in candidates.enumerated() {
            let nextTime = index + 1 < candidates.count ? candidates[index + 1].time : .infinity
            if candidate.followsTranscriptHeading || startOver(candidate.time, nextTime, after: lists[lists.count - 1])
            {
                lists.append([])
            }
            lists[lists.count - 1].append(candidate)
        }
        return lists
    }

    private static func startOver(_ time: TimeInterval, _ nextTime: TimeInterval, after list: [ChapterCandidate])
        -> Bool
    {
        guard list.count >= 2 else { return false }
        let isEarly = time <= max(list[0].time, 5 * 60) && time <= list[list.count - 2].time
        return isEarly && nextTime <= list[list.count - 1].time
    }
}
