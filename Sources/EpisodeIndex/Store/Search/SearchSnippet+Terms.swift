import EpisodeKit
import Foundation

extension SearchSnippet {
    // In bytes of UTF-8, as are all the offsets here.
    private static let longestLeadIn = 40
    private static let usualLength = 180

    /// The part of `text` around the first match of the terms, cut between words; nil if there is no match.
    init?(around terms: SearchTerms, in text: String) {
        let bytes = Self.onOneLine(text)
        var tokenizer = Tokenizer()
        let (words, tokens) = tokenizer.wordsAndTokens(in: String(decoding: bytes, as: UTF8.self))
        self.init(around: Self.matches(of: terms, in: words, tokens: tokens), in: bytes, tokens: tokens)
    }

    /// The part of a line around the first of some matches, which are in order; nil if there are none.
    init?(around matches: [Range<Int>], in bytes: [UInt8], tokens: [Tokenizer.Token]) {
        guard let firstMatch = matches.first else { return nil }

        let shown = Self.excerpt(around: firstMatch, tokens: tokens, textLength: bytes.count)
        let opening = shown.lowerBound > 0 ? "…" : ""
        let closing = shown.upperBound < bytes.count ? "…" : ""
        let snippet = opening + String(decoding: bytes[shown], as: UTF8.self) + closing

        func index(atOffset offset: Int) -> String.Index {
            snippet.utf8.index(snippet.startIndex, offsetBy: offset - shown.lowerBound + opening.utf8.count)
        }
        var highlights: [Range<String.Index>] = []
        var endOfLastHighlight = shown.lowerBound
        for match in matches.prefix(while: { $0.upperBound <= shown.upperBound })
        where match.lowerBound >= endOfLastHighlight {
            highlights.append(index(atOffset: match.lowerBound)..<index(atOffset: match.upperBound))
            endOfLastHighlight = match.upperBound
        }
        self.init(text: snippet, highlights: highlights)
    }

    /// With one space for each run of white space, and none at either end.
    private static func onOneLine(_ text: String) -> [UInt8] {
        var line = Array(text.utf8)
        var count = 0
        var position = 0
        while position < line.count {
            let isNoBreakSpace = line[position] == 0xC2 && line[position + 1] == 0xA0
            let byte = isNoBreakSpace ? Words.space : max(line[position], Words.space)
            position += isNoBreakSpace ? 2 : 1
            if byte == Words.space, count == 0 || line[count - 1] == Words.space { continue }
            line[count] = byte
            count += 1
        }
        if count > 0, line[count - 1] == Words.space { count -= 1 }
        line.removeLast(line.count - count)
        return line
    }

    private static func matches(of terms: SearchTerms, in words: Words, tokens: [Tokenizer.Token]) -> [Range<Int>] {
        var matches: [Range<Int>] = []
        for (index, token) in tokens.enumerated() {
            // No snippet reaches so far.
            if let first = matches.first, token.range.lowerBound > first.upperBound + usualLength { break }
            for phrase in terms.phrases where phrase.words.bytes[0] == words.bytes[token.start] {
                guard let end = phrase.end(in: words, at: token.start) else { continue }
                let last = tokens[index...].prefix { $0.start < end }.last ?? token
                matches.append(token.range.lowerBound..<last.range.upperBound)
                break
            }
        }
        return matches
    }

    private static func excerpt(around match: Range<Int>, tokens: [Tokenizer.Token], textLength: Int) -> Range<Int> {
        var start = 0
        if match.lowerBound > longestLeadIn {
            let firstShown = tokens.first { $0.range.lowerBound >= match.lowerBound - longestLeadIn }
            start = firstShown?.range.lowerBound ?? match.lowerBound
        }
        let farthestEnd = max(start + usualLength, match.upperBound)
        guard farthestEnd < textLength else { return start..<textLength }
        let lastShown = tokens.last { $0.range.upperBound <= farthestEnd }
        return start..<(lastShown?.range.upperBound ?? match.upperBound)
    }
}
