/// A piece of HTML, such as show notes. This is the safe interface to ``HTMLParser``: everything that it hands out is
/// an ordinary value, which the caller may keep.
struct HTMLFragment {
    /// Names are in lower case, and entities are decoded. One run of text may arrive as several events.
    enum Event {
        case start(String, Attributes = Attributes())
        case end(String)
        case text(String)
    }

    /// The attributes of a link or an image. No others are copied.
    struct Attributes {
        var href: String?
        var src: String?
        var alt: String?
    }

    private let html: String

    init(_ html: String) { self.html = html }

    /// Calls `handle` for each tag and each run of text, in order. Any input is accepted.
    func parse(handle: (Event) -> Void) {
        html.withByteSpan { html in
            let normalized = Self.normalized(html)
            HTMLParser.parse(normalized.span) { handle(Self.copy(of: $0)) }
        }
    }

    /// The visible text with entities decoded, and with a space for each tag that parts words. A search index needs no
    /// more, and ``parse(handle:)`` took a fifth of the time of adding a feed.
    var words: String {
        html.withByteSpan { html in
            var text = ByteBuffer(capacity: html.count)
            var tags = TagScanner(html: html)
            var textStart = 0
            while let tag = tags.next() {
                PlainText.appendDecodingEntities(html.slice(textStart, tag.range.lowerBound), to: &text)
                if NotesTags.breaksLine(tag.name) || tag.name == "td" || tag.name == "th" { text.append(scalar: " ") }
                textStart = NotesTags.hidden.contains(tag.name) ? tags.skipContent(of: tag) : tag.range.upperBound
            }
            PlainText.appendDecodingEntities(html.slice(textStart), to: &text)
            return text.withSpan { $0.validString }
        }
    }

    private static func copy(of event: HTMLParser.Event) -> Event {
        switch event {
        case .start("a", let attributes): .start("a", Attributes(href: attributes["href"]))
        case .start("img", let attributes): .start("img", Attributes(src: attributes["src"], alt: attributes["alt"]))
        case .start(let name, _): .start(name)
        case .end(let name): .end(name)
        case .text(let text): .text(text.string)
        }
    }

    /// Settles what versions of libxml2 disagree on: it escapes a `<` that opens no tag, decodes entities (older
    /// versions know only those of HTML 4), drops control characters, and reads `</br>` as browsers do.
    private static func normalized(_ html: ByteSpan) -> ByteBuffer {
        var result = ByteBuffer(capacity: html.count + 16)
        var position = 0
        while position < html.count {
            let special = html.nextSpecialInText(from: position)
            result.append(html.slice(position, special))
            guard special < html.count else { break }
            position = special + 1

            switch html[special] {
            case "&":
                let reference = CharacterReference(in: html, at: special).readAsHTML
                append(reference, to: &result)
                position = reference.end
            case "<" where isEndTagOfBreak(in: html, at: special):
                // XHTML's `<br></br>` is one break.
                if !html.hasIgnoringCase("<br>", at: special - "<br>".count) { result.append(text: "<br>") }
                position = html.skipping(from: special) { $0 != ">" } + 1
            case "<":
                let opensMarkup = html[special + 1] == "!" || TagScanner.name(in: html, at: special) != nil
                result.append(text: opensMarkup ? "<" : "&lt;")
            default:
                let forbiddenLength = html.forbiddenLength(at: special)
                if forbiddenLength > 0 {
                    position = special + forbiddenLength
                } else {
                    result.append(html[special])
                }
            }
        }
        return result
    }

    /// Also as `</br/>` or `</ br >`.
    private static func isEndTagOfBreak(in html: ByteSpan, at bracket: Int) -> Bool {
        guard html[bracket + 1] == "/" else { return false }
        let tag = html.slice(bracket, bracket + 12)
        let name = tag.skippingSpace(from: 2)
        return tag.hasIgnoringCase("br", at: name)
            && tag[tag.skipping(from: name + 2) { $0 == " " || $0 == "/" }] == ">"
    }

    private static func append(_ reference: CharacterReference, to html: inout ByteBuffer) {
        let isASCII = (1...127).contains(reference.first)
        if reference.fault == .bareAmpersand {
            html.append(text: "&")
        } else if isASCII {
            // Decoded, a character such as `<` would become markup, so it stays a reference.
            "&#\(reference.first);".withByteSpan { html.append($0) }
        } else {
            reference.appendText(to: &html)
        }
    }
}
