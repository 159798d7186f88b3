/// Something in a text that has the form of a tag. It may be markup, or what the text is about: "the <b> tag".
struct ScannedTag {
    /// In lower case. It is empty for a comment or a declaration.
    var name = ""
    var isEndTag = false
    var hasAttributes = false
    /// In the text's UTF-8, with the brackets.
    var range: Range<Int>
}

/// Finds the tags in a text without parsing it. This is the only reader of HTML beside libxml2, which is too slow for
/// a search index, and cannot say where a tag is.
struct TagScanner: Sequence, IteratorProtocol {
    private let text: ByteSpan
    private let isHTML: Bool
    private var position = 0

    /// For a text that may or may not be HTML. A tag ends at the next bracket, and those in comments count too.
    init(_ text: ByteSpan) {
        self.text = text
        isHTML = false
    }

    /// For what is known to be HTML. Comments and quoted values are read as a browser reads them.
    init(html: ByteSpan) {
        text = html
        isHTML = true
    }

    /// Whether a text that may or may not be HTML has such a tag.
    static func findsTag(in text: String, where isWanted: (ScannedTag) -> Bool) -> Bool {
        text.withByteSpan { TagScanner($0).contains(where: isWanted) }
    }

    /// The name of the start or end tag that the `<` at `bracket` opens; nil if it opens none, as in `<3`.
    static func name(in text: ByteSpan, at bracket: Int) -> ByteSpan? {
        let start = text[bracket + 1] == "/" ? bracket + 2 : bracket + 1
        guard text[start].isLetter else { return nil }
        let end = text.endOfName(from: start)
        guard text[end] == ">" || text[end] == "/" || text[end].isSpace else { return nil }
        return text.slice(start, end)
    }

    mutating func next() -> ScannedTag? {
        while let bracket = text.firstOffset(of: "<", from: position) {
            if let tag = tag(at: bracket) {
                position = tag.range.upperBound
                return tag
            }
            position = bracket + 1
        }
        return nil
    }

    /// Passes over what the element holds, and returns the offset of its end tag, or of the text's end.
    mutating func skipContent(of element: ScannedTag) -> Int {
        let isEmpty = element.isEndTag || text.has("/>", at: element.range.upperBound - 2)
        if isEmpty { return position }
        while let bracket = text.firstOffset(ofText: "</", from: position) {
            let name = text.slice(bracket + 2, bracket + 2 + element.name.utf8.count)
            if name.lowercasedString == element.name {
                position = bracket
                return position
            }
            position = bracket + 2
        }
        position = text.count
        return position
    }

    private func tag(at bracket: Int) -> ScannedTag? {
        if isHTML, text[bracket + 1] == "!" { return ScannedTag(range: bracket..<endOfDeclaration(at: bracket)) }
        guard let name = Self.name(in: text, at: bracket) else { return nil }
        let stop = isHTML ? closingBracket(from: bracket) : text.skipping(from: bracket + 1) { $0 != ">" && $0 != "<" }
        let hasAttributes = text.slice(bracket, stop).firstOffset(of: "=") != nil
        let isClosed = text[stop] == ">"
        // A publisher's limit on length may have cut the tag short.
        guard isClosed || hasAttributes || isHTML else { return nil }
        return ScannedTag(
            name: name.lowercasedString, isEndTag: text[bracket + 1] == "/", hasAttributes: hasAttributes,
            range: bracket..<(isClosed ? stop + 1 : stop))
    }

    /// For a comment, or the likes of `<!DOCTYPE html>`.
    private func endOfDeclaration(at bracket: Int) -> Int {
        guard text.has("<!--", at: bracket) else { return Swift.min(closingBracket(from: bracket) + 1, text.count) }
        return text.firstOffset(ofText: "-->", from: bracket).map { $0 + "-->".utf8.count } ?? text.count
    }

    /// The first `>` outside a quoted value, or else the text's end.
    private func closingBracket(from start: Int) -> Int {
        var offset = start
        while true {
            offset = text.skipping(from: offset) { $0 != ">" && $0 != "=" }
            guard text[offset] == "=" else { return offset }
            offset += 1
            guard text[offset].isQuote else { continue }
            guard let quote = text.firstOffset(of: Unicode.Scalar(text[offset]), from: offset + 1) else {
                return text.count
            }
            offset = quote + 1
        }
    }
}
