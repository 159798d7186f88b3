import Foundation

/// What someone typed, as phrases that must all be found.
struct SearchTerms: Sendable {
    struct Phrase {
        /// Never empty.
        var words: Words
        /// Whether the last word may go on: it is half typed, or Korean, where endings are joined to their word.
        let endsInPrefix: Bool
        let isQuoted: Bool

        /// If the phrase is in `text` at `start`, where it ends. A joint on either side may be missing on the other.
        func end(in text: Words, at start: Int) -> Int? {
            var position = start
            for byte in words.bytes.dropLast() {
                guard position < text.bytes.count else { return nil }
                if Words.endsWord(byte) {
                    guard Words.endsWord(text.bytes[position]) || byte == Words.joint else { return nil }
                    if Words.endsWord(text.bytes[position]) { position += 1 }
                } else {
                    if text.bytes[position] == Words.joint { position += 1 }
                    guard text.bytes[position] == byte else { return nil }
                    position += 1
                }
            }
            return endsInPrefix || Words.endsWord(text.bytes[position]) ? position : nil
        }

        /// For FTS5. Words hold no quotes and each spelling is quoted, so nothing typed is ever syntax.
        func expression(completingWords: Bool) -> String {
            let wildcard = completingWords && endsInPrefix ? "*" : ""
            let spellings = words.hasJoints ? [words, words.joined] : [words]
            return "(" + spellings.map { "\"\($0.text)\"\(wildcard)" }.joined(separator: " OR ") + ")"
        }
    }

    private static let longestText = 2000
    static let mostWords = 64
    private static let quotationMarks = Set("\"“”„«»".unicodeScalars)

    var phrases: [Phrase] = []

    /// - Parameter mayBeHalfTyped: Whether the last word may go on.
    init(_ text: String, mayBeHalfTyped: Bool = true) {
        var tokenizer = Tokenizer()
        var wordsLeft = Self.mostWords
        let parts = text.unicodeScalars.prefix(Self.longestText)
            .split(omittingEmptySubsequences: false, whereSeparator: Self.quotationMarks.contains)
        for (partIndex, part) in parts.enumerated() {
            let isQuoted = !partIndex.isMultiple(of: 2)
            let pieces = isQuoted ? [part] : part.split(whereSeparator: \.properties.isWhitespace)
            for (pieceIndex, piece) in pieces.enumerated() where wordsLeft > 0 {
                var (words, tokens) = tokenizer.wordsAndTokens(in: String(String.UnicodeScalarView(piece)))
                if tokens.count > wordsLeft {
                    words.bytes = words.bytes[..<(tokens[wordsLeft].start - 1)] + [Words.space]
                }
                guard let last = words.parts.last else { continue }
                let isBeingTyped = mayBeHalfTyped && partIndex == parts.count - 1 && pieceIndex == pieces.count - 1
                phrases.append(
                    Phrase(words: words, endsInPrefix: isBeingTyped || (!isQuoted && last.isHangul), isQuoted: isQuoted)
                )
                wordsLeft -= tokens.count
            }
        }
    }

    var isEmpty: Bool { phrases.isEmpty }
    var hasWordsToComplete: Bool { phrases.contains(where: \.endsInPrefix) }

    /// All the phrases in a row.
    var words: Words { Words(bytes: phrases.flatMap(\.words.bytes)) }

    /// An FTS5 query.
    func expression(completingWords: Bool) -> String {
        phrases.map { $0.expression(completingWords: completingWords) }.joined(separator: " AND ")
    }
}

extension String {
    /// The tokenizer decomposes each syllable, so a Korean word begins with a leading consonant of the Jamo block.
    fileprivate var isHangul: Bool {
        guard let first = unicodeScalars.first else { return false }
        return ("\u{1100}"..."\u{113F}").contains(first)
    }
}
