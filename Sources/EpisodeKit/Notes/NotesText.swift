/// Lays notes out as plain text. Every indexed episode passes through here, so it works on UTF-8 bytes.
struct NotesText {
    /// Two line ends leave a blank line. There are never more in a row.
    private static let paragraphBreak = 2
    /// U+00A0 in UTF-8.
    private static let noBreakSpace: (first: UInt8, second: UInt8) = (0xC2, 0xA0)

    private var output: [UInt8] = []
    // Separators are written only when another word follows, so that none is left at the end of a line.
    private var pendingLineEnds = 0
    private var hasPendingSpace = false
    private var hasPendingBullet = false

    static func plainText(of notes: ShowNotes) -> String {
        var text = NotesText()
        text.output.reserveCapacity(notes.html.utf8.count)
        for event in NotesParser.events(of: notes) { text.add(event) }
        return String(decoding: text.output, as: UTF8.self)
    }

    private mutating func add(_ event: NotesParser.Event) {
        switch event {
        case .text(let text):
            addWords(of: Array(text.utf8))
        case .start("br", _):
            pendingLineEnds = min(pendingLineEnds + 1, Self.paragraphBreak)
        case .start("li", _):
            startLine()
            hasPendingBullet = true
        case .end("li"):
            hasPendingBullet = false
        case .start(let name, _), .end(let name):
            addBoundary(ofElement: name)
        }
    }

    private mutating func addBoundary(ofElement name: String) {
        switch name {
        case "td", "th":
            hasPendingSpace = true
        case "tr", "dt", "dd":
            startLine()
        default:
            // A paragraph at the start of a list item stays on the bullet's line.
            if !hasPendingBullet, NotesTags.blocks.contains(name) { pendingLineEnds = Self.paragraphBreak }
        }
    }

    private mutating func startLine() { pendingLineEnds = max(pendingLineEnds, 1) }

    private mutating func addWords(of text: [UInt8]) {
        var position = 0
        while position < text.count {
            if let length = Self.spaceLength(in: text, at: position) {
                hasPendingSpace = true
                position += length
                continue
            }
            writePendingSeparators()
            repeat {
                output.append(text[position])
                position += 1
            } while position < text.count && Self.spaceLength(in: text, at: position) == nil
        }
    }

    /// The length in bytes of the white space character at `position`; nil for any other character.
    private static func spaceLength(in text: [UInt8], at position: Int) -> Int? {
        if text[position].isSpaceOrControl { return 1 }
        // The text is valid UTF-8, so another byte follows the first of a no-break space.
        if text[position] == noBreakSpace.first, text[position + 1] == noBreakSpace.second { return 2 }
        return nil
    }

    private mutating func writePendingSeparators() {
        if !output.isEmpty {
            for _ in 0..<pendingLineEnds { output.append(UInt8(ascii: "\n")) }
            if hasPendingSpace, pendingLineEnds == 0 { output.append(UInt8(ascii: " ")) }
        }
        if hasPendingBullet { output += "• ".utf8 }
        pendingLineEnds = 0
        hasPendingSpace = false
        hasPendingBullet = false
    }
}
