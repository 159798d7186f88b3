import Foundation

/// A transcript's timed cues in order of time.
struct CueTimeline: Sendable {
    struct Span {
        let cueIndex: Int
        let start: TimeInterval
        /// Infinite for a last cue that states no end.
        var end: TimeInterval
        /// The latest end of this span and all before it, which tells a search when to stop looking back.
        var latestEndSoFar: TimeInterval = 0
    }

    let spans: [Span]

    init(_ cues: [Transcript.Cue]) {
        var spans = cues.indices.compactMap { index in
            cues[index].validStartTime.map {
                Span(cueIndex: index, start: $0, end: cues[index].validEndTime ?? .infinity)
            }
        }
        spans.sort { ($0.start, $0.cueIndex) < ($1.start, $1.cueIndex) }

        var nextStart = TimeInterval.infinity
        for index in spans.indices.dropLast().reversed() {
            if spans[index + 1].start > spans[index].start { nextStart = spans[index + 1].start }
            if spans[index].end == .infinity { spans[index].end = nextStart }
        }
        var latestEnd: TimeInterval = 0
        for index in spans.indices {
            latestEnd = max(latestEnd, spans[index].end)
            spans[index].latestEndSoFar = latestEnd
        }
        self.spans = spans
    }

    /// Of cues that begin together, such as the two lines of one caption, the first in the file wins.
    func cueIndex(at time: TimeInterval) -> Int? {
        var found: Span?
        for span in spans.prefix(spans.lengthOfSortedPrefix(where: { $0.start <= time })).reversed() {
            if span.latestEndSoFar <= time { break }
            if let found, span.start < found.start { break }
            if time < span.end { found = span }
        }
        return found?.cueIndex
    }
}
