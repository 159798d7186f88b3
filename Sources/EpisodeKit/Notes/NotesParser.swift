/// Gives the same events for notes in HTML and for notes in plain text, leaving out what is never shown.
enum NotesParser {
    static func parse(_ notes: ByteSpan, handle: (HTMLParser.Event) -> Void) {
        let markup = markup(in: notes)
        guard markup.hasTags else {
            var text = ByteBuffer(capacity: notes.count)
            PlainText.appendDecodingEntities(notes, to: &text)
            return sendKeepingLines(text.span, to: handle)
        }
        var hiddenDepth = 0
        var preformattedDepth = markup.hasLayout ? 0 : 1
        let html = escapingStrayCharacters(notes)
        HTMLParser.parse(html.span) { event in
            switch event {
            case .start(let name, _) where hidden.contains(name): hiddenDepth += 1
            case .end(let name) where hidden.contains(name): hiddenDepth = max(hiddenDepth - 1, 0)
            case _ where hiddenDepth > 0: break
            case .text(let text) where preformattedDepth > 0: sendKeepingLines(text, to: handle)
            case .start("pre", _), .end("pre"):
                if case .start = event { preformattedDepth += 1 } else { preformattedDepth -= 1 }
                handle(event)
            default: handle(event)
            }
        }
    }

    static let blocks: Set = [
        "p", "div", "ul", "ol", "dl", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "pre", "table", "hr", "figure",
        "section", "article", "header", "footer", "center",
    ]

    private static let hidden: Set = [
        "script", "style", "title", "iframe", "object", "svg", "template", "select", "textarea",
    ]
    private static let inline: Set = [
        "a", "b", "i", "u", "em", "strong", "span", "font", "img", "code", "small", "sub", "sup", "audio", "video",
        "embed",
    ]

    private static func sendKeepingLines(_ text: ByteSpan, to handle: (HTMLParser.Event) -> Void) {
        var start = 0
        while let end = text.firstOffset(of: "\n", from: start) {
            handle(.text(text.slice(start, end)))
            handle(.start("br", .none))
            start = end + 1
        }
        handle(.text(text.slice(start)))
    }

    /// Plain text has things like `<3` and `<me@example.com>`, so it takes a known tag, or any end tag, to make HTML.
    /// Without tags that lay out lines, the text's own line ends do.
    private static func markup(in notes: ByteSpan) -> (hasTags: Bool, hasLayout: Bool) {
        var hasTags = false
        var position = 0
        while let open = notes.firstOffset(of: "<", from: position) {
            position = open + 1
            guard let span = tagName(in: notes, at: open) else { continue }
            let name = span.lowercasedString
            if name == "br" || name == "li" || blocks.contains(name) { return (true, true) }
            if notes[open + 1] == "/" || inline.contains(name) || hidden.contains(name) { hasTags = true }
        }
        return (hasTags, false)
    }

    private static func tagName(in notes: ByteSpan, at open: Int) -> ByteSpan? {
        let start = open + (notes[open + 1] == "/" ? 2 : 1)
        let end = notes.endOfName(from: start)
        let isTag = notes[start].isLetter && (notes[end] == ">" || notes[end] == "/" || notes[end].isSpace)
        return isTag ? notes.slice(start, end) : nil
    }

    /// Versions of libxml2 differ in what they make of a `<` that opens no tag, and older ones know only HTML 4's
    /// entities, so both are settled here.
    private static func escapingStrayCharacters(_ notes: ByteSpan) -> ByteBuffer {
        var html = ByteBuffer(capacity: notes.count + 16)
        var position = 0
        while position < notes.count {
            let special = notes.nextSpecialInText(from: position)
            html.append(notes.slice(position, special))
            position = special + 1
            if notes[special] == "&" {
                let reference = CharacterReference(in: notes, at: special).readAsHTML
                if reference.first < 0x80 && reference.first != 0 {
                    html.append(reference.fault == .bareAmpersand ? ByteSpan("&") : ByteSpan("&#"))
                    if reference.fault != .bareAmpersand { "\(reference.first);".withByteSpan { html.append($0) } }
                } else {
                    reference.appendText(to: &html)
                }
                position = reference.end
            } else if notes[special] == "<", notes[special + 1] != "!", tagName(in: notes, at: special) == nil {
                html.append(text: "&lt;")
            } else if notes.forbiddenLength(at: special) == 0 {
                html.append(notes[special])
            } else {
                position = special + notes.forbiddenLength(at: special)
            }
        }
        return html
    }
}
