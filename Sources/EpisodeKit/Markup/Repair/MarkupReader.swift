/// Finds the extent of tags, comments and CDATA sections, however sloppily they are written.
struct MarkupReader: ~Copyable {
    struct Attribute: BitwiseCopyable {
        var name: ByteRange
        /// Without its quotes, and not yet decoded.
        var value: ByteRange
    }

    /// Looks for the end of a construct. It remembers its last answer, or a document with many unclosed openings
    /// would take quadratic time.
    private struct TerminatorSearch {
        let terminator: StaticString
        var lastStart = Int.max
        var lastFound: Int?

        mutating func find(in text: ByteSpan, from start: Int) -> Int? {
            let wasSearched = start >= lastStart && start <= (lastFound ?? .max)
            if wasSearched { return lastFound }
            lastStart = start
            lastFound = text.firstOffset(ofText: terminator, from: start)
            return lastFound
        }
    }

    /// The length of `<![CDATA[`.
    static var cdataOpeningLength: Int { 9 }

    let text: ByteSpan
    let attributeLimit: Int
    /// Those of the start tag that was read last.
    var attributes = PlainBuffer<Attribute>(capacity: 16)
    var runaways: RunawayFinder

    private var cdataEnd = TerminatorSearch(terminator: "]]>")
    private var commentEnd = TerminatorSearch(terminator: "-->")
    private var instructionEnd = TerminatorSearch(terminator: "?>")
    private var cachedHasRootEndTag: Bool?

    init(_ text: ByteSpan, attributeLimit: Int) {
        self.text = text
        self.attributeLimit = attributeLimit
        runaways = RunawayFinder(text)
    }

    /// Reads what starts with the `<` at `open`. Throws only if a tag has too many attributes.
    mutating func read(at open: Int) throws -> Markup {
        switch text[open + 1] {
        case "/": readEndTag(at: open)
        case "!": readCommentOrCDATA(at: open)
        case "?": readProcessingInstruction(at: open)
        default: try readStartTag(at: open)
        }
    }

    var cutOff: Markup { Markup(kind: .cutOff, end: text.count) }

    func bareLessThanSign(at open: Int) -> Markup { Markup(kind: .text, end: open + 1) }

    /// For markup that has no end: the document is either whole and uses `<` as text, or is cut off.
    mutating func unterminated(at open: Int) -> Markup { hasRootEndTag() ? bareLessThanSign(at: open) : cutOff }

    private func readEndTag(at open: Int) -> Markup {
        let nameStart = open + 2
        let nameEnd = text.endOfName(from: nameStart)
        let close = text.skippingSpace(from: nameEnd)
        guard close < text.count else { return cutOff }
        guard nameEnd > nameStart else { return bareLessThanSign(at: open) }
        return switch text[close] {
        case ">": Markup(kind: .endTag, nameEnd: nameEnd, end: close + 1)
        case "<": Markup(kind: .endTag, nameEnd: nameEnd, end: close, isWellFormed: false)
        default: bareLessThanSign(at: open)
        }
    }

    private mutating func readCommentOrCDATA(at open: Int) -> Markup {
        if text.hasIgnoringCase("<![CDATA[", at: open) { return readCDATA(at: open) }
        guard text.has("<!--", at: open) else { return unrecognized(at: open) }
        guard let close = commentEnd.find(in: text, from: open + 4) else { return unterminated(at: open) }
        return Markup(kind: .ignorable, end: close + 3)
    }

    private mutating func readCDATA(at open: Int) -> Markup {
        let contentStart = open + Self.cdataOpeningLength
        if let close = cdataEnd.find(in: text, from: contentStart) {
            return Markup(
                kind: .cdata, contentEnd: close, end: close + 3, isWellFormed: text.has("<![CDATA[", at: open))
        }
        guard hasRootEndTag() else { return cutOff }
        // Calling the section empty drops its opening, and what follows is read as ordinary content.
        return Markup(kind: .cdata, contentEnd: contentStart, end: contentStart, isWellFormed: false)
    }

    private mutating func readProcessingInstruction(at open: Int) -> Markup {
        guard text.endOfName(from: open + 2) > open + 2 else { return unrecognized(at: open) }
        // Word writes "<?xml:namespace ... />" into notes, and declarations lose their question mark too.
        if text.hasIgnoringCase("<?xml", at: open), text[open + 5].isSpace || text[open + 5] == ":" {
            let close = text.skipping(from: open + 5) { $0 != ">" && $0 != "<" }
            if text[close] == ">" { return Markup(kind: .ignorable, end: close + 1) }
        }
        guard let close = instructionEnd.find(in: text, from: open + 2) else { return unterminated(at: open) }
        return Markup(kind: .ignorable, end: close + 2)
    }

    /// At the very end of the document, this may be an opening that was cut in two.
    private mutating func unrecognized(at open: Int) -> Markup {
        text.count - open < Self.cdataOpeningLength ? unterminated(at: open) : bareLessThanSign(at: open)
    }

    /// Whether the end tag of a root element is near the end of the document.
    private mutating func hasRootEndTag() -> Bool {
        if let cachedHasRootEndTag { return cachedHasRootEndTag }
        let tail = text.slice(text.count - 2048)
        let endTag = LooseTag.first(in: tail, from: 0) { tag in
            tag.isEndTag && (tag.name.isRootName || tag.name.equalsIgnoringCase("opml"))
        }
        let found = endTag != nil
        cachedHasRootEndTag = found
        return found
    }
}
