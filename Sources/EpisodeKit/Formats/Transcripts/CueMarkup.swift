/// Makes plain text of a subtitle's lines, and finds the voice that it names.
struct CueMarkup: ~Copyable {
    /// WebVTT's tags, and those that SRT borrows from HTML. Any other, such as `<laughs>`, is text.
    private static let tagNames: [StaticString] = ["v", "c", "i", "b", "u", "lang", "ruby", "rt", "font", "br"]

    private var buffer = ByteBuffer(capacity: 256)
    private var voice: String?

    /// Of several voices in one cue, the first counts.
    mutating func content(of lines: ArraySlice<TextLine>) -> (text: String, voice: String?) {
        buffer.removeAll()
        voice = nil
        for line in lines {
            appendWithoutTags(Self.withoutPositionCode(line.text))
            buffer.append(text: " ")
        }
        return (buffer.withSpan { PlainText.singleLine($0) } ?? "", voice)
    }

    private mutating func appendWithoutTags(_ line: ByteSpan) {
        var position = 0
        while let open = line.firstOffset(of: "<", from: position) {
            buffer.append(line.slice(position, open))
            let close = line.skipping(from: open + 1) { $0 != ">" && $0 != "<" }
            if line[close] == ">", readTag(line.slice(open + 1, close)) {
                position = close + 1
            } else {
                buffer.append(text: "<")
                position = open + 1
            }
        }
        buffer.append(line.slice(position))
    }

    /// Returns whether what stands between the brackets is a tag.
    private mutating func readTag(_ tag: ByteSpan) -> Bool {
        if tag[0].isDigit { return tag.firstOffset(of: ":") != nil && CueTime.read(tag) != nil }
        let nameStart = tag[0] == "/" ? 1 : 0
        let nameEnd = tag.skipping(from: nameStart) { !$0.isSpace && $0 != "." && $0 != "/" }
        let name = tag.slice(nameStart, nameEnd)
        guard Self.tagNames.contains(where: name.equalsIgnoringCase) else { return false }
        if name.equalsIgnoringCase("br") { buffer.append(text: " ") }
        if name.equalsIgnoringCase("v"), voice == nil {
            // Classes may come between the name and the space: `<v.loud Ada>`.
            voice = PlainText.singleLine(tag.slice(tag.skipping(from: nameEnd) { !$0.isSpace }))
        }
        return true
    }

    /// SRT files place a line with a code such as `{\an8}`.
    private static func withoutPositionCode(_ line: ByteSpan) -> ByteSpan {
        guard line.has("{\\", at: 0), let close = line.firstOffset(of: "}") else { return line }
        return line.slice(close + 1)
    }
}
