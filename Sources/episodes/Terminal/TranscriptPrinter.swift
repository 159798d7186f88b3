import EpisodeIndex
import EpisodeKit
import Foundation

/// Prints what is said, for people to read.
struct TranscriptPrinter {
    let console: Console

    func print(_ transcript: Transcript) async throws {
        let paragraphs = transcript.paragraphs().map { paragraph in
            let time = paragraph.startTime.map { "[\(Self.clock($0))] " } ?? ""
            return (time + Self.labelled(paragraph.text, by: paragraph.speaker)).withoutControlCharacters
        }
        try await console.print(paragraphs.joined(separator: "\n\n"))
    }

    /// Hits that follow one another in an episode share its heading.
    func print(_ hits: [SpokenHit]) async throws {
        var lines: [String] = []
        var previous: EpisodeID?
        for hit in hits {
            if hit.row.id != previous {
                let titles = [hit.row.episode.title.orUntitled, hit.row.feed.titleForRows].filter { !$0.isEmpty }
                if previous != nil { lines.append("") }
                lines.append("\(hit.row.id.shortText)  \(titles.joined(separator: " · "))")
            }
            previous = hit.row.id
            let time = (hit.startTime.map(Self.clock) ?? "-").rightAligned(to: hit.row.id.shortText.count)
            lines.append("\(time)  \(Self.labelled(hit.snippet.text, by: hit.speaker))")
        }
        let width = console.width
        try await console.print(lines: lines.map { $0.withoutControlCharacters.truncated(to: width) })
    }

    /// Rounded down, so that playing from there misses no word.
    private static func clock(_ time: TimeInterval) -> String { time.rounded(.down).clockText ?? "-" }

    private static func labelled(_ text: String, by speaker: String?) -> String {
        speaker.map { "\($0): \(text)" } ?? text
    }
}
