/// What the text of notes is. RSS does not say, so unless the feed does it is judged from the text.
enum NotesFormat {
    /// Text to show as it is.
    case plainText(String)
    case html(String)

    init(of notes: ShowNotes) {
        let text = C1Controls.readingAsWindows1252(notes.html)
        if notes.isPlainText {
            self = .plainText(text)
        } else if let escaped = Self.escapedParagraph(in: text), case .html(let html) = Self(withoutTags: escaped) {
            self = .html(html)
        } else if TypedTag.any(in: text, where: Self.isMeantAsMarkup) {
            self = .html(text)
        } else {
            self.init(withoutTags: text)
        }
    }

    /// Such notes still have entities, and these may hide HTML that was escaped once too often.
    private init(withoutTags text: String) {
        let decoded = PlainText.decodingEntities(in: text)
        let wasEscapedTwice = decoded.utf8.count < text.utf8.count && FormattingTags.occur(in: decoded)
        self = wasEscapedTwice ? .html(decoded) : .plainText(decoded)
    }

    /// Some hosts take HTML for text, escape it and put one paragraph around it.
    private static func escapedParagraph(in text: String) -> String? {
        guard text.hasPrefixIgnoringASCIICase("<p>&lt;"), text.hasSuffixIgnoringASCIICase("&gt;</p>") else {
            return nil
        }
        let content = text.utf8.dropFirst("<p>".count).dropLast("</p>".count)
        return content.contains(UInt8(ascii: "<")) ? nil : String(content)
    }

    /// Plain text has things like `<3`, `<me@example.com>` and "the <title> tag". So it takes an end tag or a known
    /// tag to make HTML, and a tag that would hide all after it must have attributes too.
    private static func isMeantAsMarkup(_ tag: TypedTag) -> Bool {
        tag.isEndTag || NotesTags.breaksLine(tag.name) || NotesTags.inline.contains(tag.name)
            || (tag.hasAttributes && NotesTags.hidden.contains(tag.name))
    }
}
