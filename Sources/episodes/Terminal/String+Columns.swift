import CEpisodeProcess

extension String {
    /// How many of a terminal's columns the text takes.
    var columns: Int {
        let isASCII = utf8.allSatisfy { $0 < 0x80 }
        if isASCII { return utf8.count }
        return reduce(0) { $0 + $1.columns }
    }

    /// The text with spaces after it, to fill `width` columns.
    func padded(to width: Int) -> String { self + spaces(toFill: width) }

    /// The text with spaces before it, to fill `width` columns.
    func rightAligned(to width: Int) -> String { spaces(toFill: width) + self }

    /// The text cut, with an ellipsis, to at most `width` columns. Nil sets no limit.
    func truncated(to width: Int?) -> String {
        guard let width, columns > width else { return self }
        guard width > 0 else { return "" }
        var kept = ""
        var room = width - "…".columns
        for character in self {
            room -= character.columns
            if room < 0 { break }
            kept.append(character)
        }
        return kept + "…"
    }

    private func spaces(toFill width: Int) -> String {
        String(repeating: " ", count: Swift.max(width - columns, 0))
    }
}

extension Character {
    private static let emojiSelector: Unicode.Scalar = "\u{FE0F}"

    fileprivate var columns: Int {
        // A terminal draws an emoji as one wide glyph, however many scalars it has. `wcwidth` sees only one at a time.
        let startsAsEmoji = unicodeScalars.first?.properties.isEmojiPresentation == true
        if startsAsEmoji || unicodeScalars.contains(Self.emojiSelector) { return 2 }
        return unicodeScalars.reduce(0) { $0 + Int(ek_scalar_columns($1.value)) }
    }
}
