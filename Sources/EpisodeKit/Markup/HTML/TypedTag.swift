/// Something in a text that has the form of a tag. It may be markup, or what the text is about: "the <b> tag".
struct TypedTag {
    /// In lower case.
    let name: String
    let isEndTag: Bool
    let hasAttributes: Bool
    /// In the text's UTF-8, with the brackets.
    let range: Range<Int>

    /// The first tag from `offset` on. The text is not parsed, so tags in comments and scripts count too.
    static func first(in text: ByteSpan, from offset: Int = 0) -> TypedTag? {
        var position = offset
        while let bracket = text.firstOffset(of: "<", from: position) {
            position = bracket + 1
            guard let name = name(in: text, at: bracket) else { continue }
            let end = text.skipping(from: position) { $0 != ">" && $0 != "<" }
            let hasAttributes = text.slice(position, end).firstOffset(of: "=") != nil
            // A publisher's limit on length may have cut the tag short.
            let isClosed = text[end] == ">"
            guard isClosed || hasAttributes else { continue }
            return TypedTag(
                name: name.lowercasedString, isEndTag: text[position] == "/", hasAttributes: hasAttributes,
                range: bracket..<(isClosed ? end + 1 : end))
        }
        return nil
    }

    /// The name of the start or end tag that the `<` at `bracket` opens; nil if it opens none, as in `<3`.
    static func name(in text: ByteSpan, at bracket: Int) -> ByteSpan? {
        let start = text[bracket + 1] == "/" ? bracket + 2 : bracket + 1
        guard text[start].isLetter else { return nil }
        let end = text.endOfName(from: start)
        guard text[end] == ">" || text[end] == "/" || text[end].isSpace else { return nil }
        return text.slice(start, end)
    }

    static func any(in text: String, where isWanted: (TypedTag) -> Bool) -> Bool {
        text.withByteSpan { text in
            var position = 0
            while let tag = first(in: text, from: position) {
                if isWanted(tag) { return true }
                position = tag.range.upperBound
            }
            return false
        }
    }
}
