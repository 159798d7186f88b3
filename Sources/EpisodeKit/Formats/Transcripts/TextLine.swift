/// A line of a document that is not blank.
struct TextLine {
    /// Without white space at either end.
    let text: ByteSpan
    /// Where it is in the document.
    let offset: Int
    /// Whether it is the first line, or follows a blank one.
    let startsBlock: Bool

    /// LF, CRLF and a lone CR each end a line.
    /// - Throws: ``FeedError`` if there are too many.
    static func all(in document: ByteSpan) throws -> [TextLine] {
        var lines: [TextLine] = []
        var startsBlock = true
        var start = 0
        while start < document.count {
            let end = document.skipping(from: start) { $0 != "\n" && $0 != "\r" }
            let text = document.slice(start, end).trimmed
            if !text.isEmpty {
                guard lines.count < CueCollector.mostParts else { throw CueCollector.tooManyParts }
                lines.append(TextLine(text: text, offset: start, startsBlock: startsBlock))
            }
            startsBlock = text.isEmpty
            start = end + (document.has("\r\n", at: end) ? 2 : 1)
        }
        return lines
    }
}
