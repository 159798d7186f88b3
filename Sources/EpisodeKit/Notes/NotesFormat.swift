/// What the text of notes is. RSS does not say, so unless the feed does it is judged from the text.
enum NotesFormat {
    /// Text to show as it is.
    case plainText(String)
    case html(String)

    init(of notes: ShowNotes) {
        let text = C1Controls.readingAsWindows1252(notes.html)
        if notes.isPlainText {
            self = .plainText(text)
        } else if let html = Self.unescapingOpening(of: text) {
            self = .html(html)
        } else if TagScanner.findsTag(in: text, where: Self.isSurelyMarkup) || FormattingTags.occur(in: text) {
            self = .html(text)
        } else {
            // Text without tags still has entities, and these may hide HTML that was escaped once too often.
            let decoded = PlainText.decodingEntities(in: text)
            let hidesHTML = decoded.utf8.count < text.utf8.count && FormattingTags.occur(in: decoded)
            self = hidesHTML ? .html(decoded) : .plainText(Self.decodingLeftoverEntities(in: decoded))
        }
    }

    /// Decodes entities that were escaped once too often, as in `It&#8217;s`. One that is a word of its own may be what
    /// the text is about, and stays.
    static func decodingLeftoverEntities(in text: String) -> String {
        PlainText.hasStrayEntity(text) ? PlainText.decodingEntities(in: text) : text
    }

    /// Some hosts take HTML for text and escape it. They then put a paragraph around it, or a footer after it.
    private static func unescapingOpening(of text: String) -> String? {
        guard text.hasPrefixIgnoringASCIICase("&lt;") || text.hasPrefixIgnoringASCIICase("<p>&lt;") else { return nil }
        let content = text.utf8.dropFirst(text.hasPrefixIgnoringASCIICase("<p>") ? "<p>".count : 0)
        let end = content.firstIndex(of: UInt8(ascii: "<")) ?? content.endIndex
        let opening = PlainText.decodingEntities(in: String(decoding: content[..<end], as: UTF8.self))
        guard TagScanner.findsTag(in: opening, where: \.isEndTag), FormattingTags.occur(in: opening) else { return nil }
        return opening + String(decoding: content[end...], as: UTF8.self)
    }

    /// Plain text has things like `<3`, `<me@example.com>` and "the <title> tag". So it takes an end tag, a line break
    /// or a known tag with attributes.
    private static func isSurelyMarkup(_ tag: ScannedTag) -> Bool {
        tag.isEndTag || NotesTags.breaksLine(tag.name)
            || (tag.hasAttributes && (NotesTags.inline.contains(tag.name) || NotesTags.hidden.contains(tag.name)))
    }
}
