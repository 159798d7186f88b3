/// Takes the text out of HTML in one pass over its bytes, with no layout. An index needs only the words, and
/// parsing for them took a fifth of the time of adding a feed.
enum TagStripper {
    /// The visible text with entities decoded, and with a space for each tag that parts words.
    static func text(of html: String) -> String {
        html.withByteSpan { html in
            var text = ByteBuffer(capacity: html.count)
            var position = 0
            while let bracket = html.firstOffset(of: "<", from: position) {
                PlainText.appendDecodingEntities(html.slice(position, bracket), to: &text)
                position = skipMarkup(in: html, at: bracket, text: &text)
            }
            PlainText.appendDecodingEntities(html.slice(position), to: &text)
            return text.span.validString
        }
    }

    /// Returns where the text goes on.
    private static func skipMarkup(in html: ByteSpan, at bracket: Int, text: inout ByteBuffer) -> Int {
        if html.has("<!--", at: bracket) { return (html.firstOffset(ofText: "-->", from: bracket) ?? html.count) + 3 }
        if html[bracket + 1] == "!" { return endOfTag(in: html, from: bracket) }
        guard let nameBytes = TypedTag.name(in: html, at: bracket) else {
            text.append(scalar: "<")
            return bracket + 1
        }
        let end = endOfTag(in: html, from: bracket)
        let name = nameBytes.lowercasedString
        if NotesTags.breaksLine(name) || name == "td" || name == "th" { text.append(scalar: " ") }
        let hasContent = html[bracket + 1] != "/" && html[end - 2] != "/"
        return hasContent && NotesTags.hidden.contains(name) ? startOfEndTag(nameBytes, in: html, from: end) : end
    }

    /// A `>` in a quoted value does not end the tag.
    private static func endOfTag(in html: ByteSpan, from start: Int) -> Int {
        var position = start
        while true {
            position = html.skipping(from: position) { $0 != ">" && $0 != "=" } + 1
            guard html[position - 1] == "=" else { return position }
            let quote = html[position]
            if quote.isQuote {
                position = (html.firstOffset(of: Unicode.Scalar(quote), from: position + 1) ?? html.count) + 1
            }
        }
    }

    private static func startOfEndTag(_ name: ByteSpan, in html: ByteSpan, from start: Int) -> Int {
        var position = start
        while let bracket = html.firstOffset(ofText: "</", from: position) {
            if html.slice(bracket + 2, bracket + 2 + name.count).equalsIgnoringCase(name) { return bracket }
            position = bracket + 2
        }
        return html.count
    }
}
