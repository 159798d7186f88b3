/// Lays notes out as plain text.
struct NotesText: ~Copyable {
    private var text: ByteBuffer
    // White space is written only when more text follows, so none is left at the ends of lines.
    private var pendingLineEnds = 0
    private var pendingSpace = false
    private var pendingBullet = false

    static func plainText(of notes: ByteSpan) -> String {
        var layout = NotesText(text: ByteBuffer(capacity: notes.count + 16))
        NotesParser.parse(notes) { layout.add($0) }
        return layout.text.string
    }

    private mutating func add(_ event: HTMLParser.Event) {
        switch event {
        case .text(let words): add(words)
        case .start("br", _): pendingLineEnds = min(pendingLineEnds + 1, 2)
        case .start("li", _): (pendingLineEnds, pendingBullet) = (max(pendingLineEnds, 1), true)
        case .end("li"): pendingBullet = false
        case .start(let name, _), .end(let name):
            if name == "td" || name == "th" {
                pendingSpace = true
            } else if name == "tr" || name == "dt" || name == "dd" {
                pendingLineEnds = max(pendingLineEnds, 1)
            } else if !pendingBullet, NotesParser.blocks.contains(name) {
                pendingLineEnds = 2
            }
        }
    }

    private mutating func add(_ words: ByteSpan) {
        var position = 0
        while position < words.count {
            if words[position] <= 0x20 || words.has("\u{A0}", at: position) {
                position += words[position] <= 0x20 ? 1 : 2
                pendingSpace = true
                continue
            }
            let end = words.skipping(from: position + 1) { $0 > 0x20 && $0 != 0xC2 }
            writePending()
            text.append(words.slice(position, end))
            position = end
        }
    }

    @inline(__always)
    private mutating func writePending() {
        if !text.isEmpty {
            for _ in 0..<pendingLineEnds { text.append(scalar: "\n") }
            if pendingSpace, pendingLineEnds == 0 { text.append(scalar: " ") }
        }
        if pendingBullet { text.append(text: "• ") }
        (pendingLineEnds, pendingSpace, pendingBullet) = (0, false, false)
    }
}
