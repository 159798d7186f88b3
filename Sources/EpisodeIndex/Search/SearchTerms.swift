import EpisodeKit
import Foundation

/// What someone typed, as phrases that must all be found.
package struct SearchTerms: Sendable {
    private struct Phrase {
        var words: [[UInt8]]
        /// Whether the last word may go on: it is half typed, or Korean, where endings are joined to their word.
        var isOpen: Bool
    }

    private static let mostWords = 64
    private var phrases: [Phrase] = []

    package init(_ text: String) {
        var tokenizer = Tokenizer()
        let parts = text.unicodeScalars.prefix(2000).split(omittingEmptySubsequences: false) {
            "\"“”„«»".unicodeScalars.contains($0)
        }
        var room = Self.mostWords
        for (index, part) in parts.enumerated() {
            let isQuoted = index % 2 == 1
            let pieces = isQuoted ? [part] : part.split(whereSeparator: \.properties.isWhitespace)
            for piece in pieces {
                let words = Array(tokenizer.words(in: String(String.UnicodeScalarView(piece))).map(\.word).prefix(room))
                guard let last = words.last else { continue }
                let isBeingTyped = index == parts.count - 1 && piece.endIndex == pieces.last?.endIndex
                phrases.append(
                    Phrase(words: words, isOpen: isBeingTyped || (!isQuoted && last.starts(with: [0xE1, 0x84]))))
                room -= words.count
            }
        }
    }

    var isEmpty: Bool { phrases.isEmpty }
    var hasOpenWords: Bool { phrases.contains(where: \.isOpen) }

    /// An FTS5 query. Words hold no quotes and each phrase is quoted, so nothing typed is ever syntax.
    package func expression(completingWords: Bool) -> String {
        phrases.map {
            "\"\(String(decoding: Array($0.words.joined(separator: [0x20])), as: UTF8.self))\""
                + (completingWords && $0.isOpen ? "*" : "")
        }
        .joined(separator: " ")
    }

    /// The stretch of `text` around its first match; nil if it has none.
    package func snippet(of text: String) -> SearchSnippet? {
        var tokenizer = Tokenizer()
        let line = String(String.UnicodeScalarView(text.unicodeScalars.map { $0 == "\n" ? " " : $0 }))
            .replacingOccurrences(of: "  ", with: " ")
        let words = tokenizer.words(in: line)
        let matches = words.indices.compactMap { start in
            phrases.first { Self.stands($0, at: start, in: words) }.map {
                (word: start, place: words[start].place.lowerBound..<words[start + $0.words.count - 1].place.upperBound)
            }
        }
        guard let first = matches.first else { return nil }
        let bytes = Array(line.utf8)
        let start =
            first.place.lowerBound <= 40
            ? 0
            : words[...first.word].first { $0.place.lowerBound >= first.place.lowerBound - 40 }?.place.lowerBound ?? 0
        let reach = max(start + 180, first.place.upperBound)
        let end =
            reach >= bytes.count
            ? bytes.count : words[first.word...].last { $0.place.upperBound <= reach }?.place.upperBound ?? reach
        let lead = start > 0 ? "…" : ""
        let snippet = lead + String(decoding: bytes[start..<end], as: UTF8.self) + (end < bytes.count ? "…" : "")
        func index(_ offset: Int) -> String.Index {
            snippet.utf8.index(snippet.startIndex, offsetBy: offset - start + lead.utf8.count)
        }
        var highlights: [Range<String.Index>] = []
        for match in matches.prefix(while: { $0.place.upperBound <= end })
        where index(match.place.lowerBound) >= highlights.last?.upperBound ?? snippet.startIndex {
            highlights.append(index(match.place.lowerBound)..<index(match.place.upperBound))
        }
        return SearchSnippet(text: snippet, highlights: highlights)
    }

    private static func stands(_ phrase: Phrase, at start: Int, in words: [(word: [UInt8], place: Range<Int>)]) -> Bool
    {
        start + phrase.words.count <= words.count
            && phrase.words.indices.allSatisfy { offset in
                let (wanted, word) = (phrase.words[offset], words[start + offset].word)
                return phrase.isOpen && offset == phrase.words.count - 1 ? word.starts(with: wanted) : word == wanted
            }
    }
}
