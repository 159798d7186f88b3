import Foundation

/// A line of a transcript in plain text or HTML.
struct ProseLine {
    /// A time, a speaker or both, which hold until the next.
    struct Heading {
        var time: TimeInterval?
        var speaker: String?
    }

    var heading: Heading?
    var text = ""
    var startsParagraph = false

    static func all(in document: ByteSpan) throws -> [ProseLine] {
        try TextLine.all(in: document).map { line in
            ProseLine(
                text: PlainText.singleLine(line.text, decodingEntities: false) ?? "", startsParagraph: line.startsBlock)
        }
    }

    /// The line with a time that its text begins with as its heading: `00:12 Hello`, `[00:12]`, `Ada (00:12): Hello`
    /// or `Ada 0:12`. Nil if there is none.
    var withTypedHeading: ProseLine? {
        text.withByteSpan { text in
            guard let time = Self.firstTime(in: text) else { return nil }
            let rest = text.slice(text.skipping(from: time.range.upperBound) { $0 == " " || $0 == ":" || $0 == "-" })
            var line = ProseLine(heading: Heading(time: time.seconds), text: rest.string)
            var before = text.slice(0, time.range.lowerBound).trimmed
            if before.isEmpty { return line }
            if before[before.count - 1] == ":" { before = before.slice(0, before.count - 1) }
            // "At 10:30 we left" is no heading.
            guard rest.isEmpty || time.isInBrackets, let name = SpeakerLabels.name(in: before) else { return nil }
            line.heading?.speaker = name
            return line
        }
    }

    /// The first clock time near the start of a line. Its range has any brackets, and any end time that follows it.
    private static func firstTime(in text: ByteSpan) -> (seconds: TimeInterval, range: Range<Int>, isInBrackets: Bool)?
    {
        let beginning = text.slice(0, 64)
        guard let colon = (1..<max(beginning.count, 1)).first(where: { isInsideTime(text, at: $0) }) else { return nil }
        var start = colon
        while text[start - 1].isDigit { start -= 1 }
        guard let time = CueTime.scan(text, from: start) else { return nil }
        let afterDash = text.skipping(from: time.end) { $0 == " " || $0 == "-" }
        let hasEndTime =
            text.slice(time.end, afterDash).firstOffset(of: "-") != nil
            && isInsideTime(text, at: text.skipping(from: afterDash) { $0.isDigit })
        let end = (hasEndTime ? CueTime.scan(text, from: afterDash)?.end : nil) ?? time.end
        if (text[start - 1] == "[" && text[end] == "]") || (text[start - 1] == "(" && text[end] == ")") {
            return (time.seconds, start - 1..<end + 1, true)
        }
        return text[end].isLetter ? nil : (time.seconds, start..<end, false)
    }

    private static func isInsideTime(_ text: ByteSpan, at offset: Int) -> Bool {
        text[offset] == ":" && text[offset - 1].isDigit && text[offset + 1].isDigit && text[offset + 2].isDigit
    }
}
