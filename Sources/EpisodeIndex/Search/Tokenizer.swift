import Foundation

/// Cuts text into words without case or accents. The index stores these words, and a search is cut up the same way.
///
/// SQLite's own tokenizers find no words in scripts that are written without spaces. Here each character of such a
/// script is a word, and a search for several is a phrase.
struct Tokenizer {
    private enum Folded {
        case separator
        /// An accent or a soft hyphen, which neither counts nor ends a word.
        case nothing
        case letters([UInt8])
        case words([[UInt8]])
    }

    private static let spellings: [Unicode.Scalar: String] = [
        "ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i", "ς": "σ",
    ]

    private var cache: [Unicode.Scalar: Folded] = [:]

    /// The words, with a space after each.
    mutating func folded(_ text: String) -> String {
        var result: [UInt8] = []
        result.reserveCapacity(text.utf8.count + 1)
        scan(text, into: &result) { _, _ in }
        return String(decoding: result, as: UTF8.self)
    }

    /// Each word, and where it stands in the text's UTF-8.
    mutating func words(in text: String) -> [(word: [UInt8], place: Range<Int>)] {
        var result: [UInt8] = []
        var ranges: [(Range<Int>, Range<Int>)] = []
        scan(text, into: &result) { ranges.append(($0, $1)) }
        return ranges.map { (Array(result[$0]), $1) }
    }

    /// Appends the words to `output`, and reports where each is there and in the text.
    private mutating func scan(_ text: String, into output: inout [UInt8], found: (Range<Int>, Range<Int>) -> Void) {
        let bytes = Array(text.utf8)
        var (position, wordStart, outputStart) = (0, 0, 0)
        func endWord(at end: Int, in output: inout [UInt8]) {
            guard output.count > outputStart else { return }
            found(outputStart..<output.count, wordStart..<end)
            output.append(0x20)
            outputStart = output.count
        }
        while position < bytes.count {
            if output.count == outputStart { wordStart = position }
            let byte = bytes[position]
            if (byte | 0x20) &- 0x61 < 26 || byte &- 0x30 < 10 {
                output.append(byte | 0x20)
                position += 1
            } else if output.count > outputStart,
                let (suffix, length) = Self.suffix(in: bytes, at: position, wordLength: output.count - outputStart)
            {
                output += suffix.utf8
                position += length
                endWord(at: position, in: &output)
            } else if byte < 0x80 {
                endWord(at: position, in: &output)
                position += 1
            } else {
                let length = (~byte).leadingZeroBitCount
                let value = bytes[position + 1..<position + length].reduce(UInt32(byte) & (0x7F >> length)) {
                    $0 << 6 | UInt32($1 & 0x3F)
                }
                switch fold(Unicode.Scalar(value) ?? " ") {
                case .nothing: break
                case .letters(let letters): output += letters
                case .separator: endWord(at: position, in: &output)
                case .words(let words):
                    endWord(at: position, in: &output)
                    for word in words {
                        output += word
                        wordStart = position
                        endWord(at: position + length, in: &output)
                    }
                }
                position += length
            }
        }
        endWord(at: position, in: &output)
    }

    /// The signs that belong to the word before them: in `don't`, `c++` and `c#`. Other apostrophes end a word, so that
    /// `Mike` finds `Mike's`.
    @inline(__always)
    private static func suffix(in bytes: [UInt8], at position: Int, wordLength: Int) -> (String, length: Int)? {
        let byte = bytes[position]
        guard byte == 0x27 || byte == 0xE2 || byte == 0x2B || byte == 0x23 else { return nil }
        func ends(_ text: String) -> Int? {
            let end = position + text.utf8.count
            return bytes[position...].starts(with: text.utf8)
                && (end == bytes.count || (bytes[end] | 0x20) &- 0x61 >= 26) ? text.utf8.count : nil
        }
        if byte == 0x2B || byte == 0x23 {
            return wordLength == 1 ? ends("++").map { ("++", $0) } ?? ends("#").map { ("#", $0) } : nil
        }
        guard bytes[position - 1] | 0x20 == 0x6E else { return nil }
        return (ends("'t") ?? ends("’t") ?? ends("'T") ?? ends("’T")).map { ("t", $0) }
    }

    private mutating func fold(_ scalar: Unicode.Scalar) -> Folded {
        if let known = cache[scalar] { return known }
        let folded = Self.fold(scalar)
        cache[scalar] = folded
        return folded
    }

    private static func fold(_ scalar: Unicode.Scalar) -> Folded {
        if scalar.properties.isEmojiPresentation { return .words([Array(scalar.utf8)]) }
        if isIgnored(scalar) { return .nothing }
        guard isPartOfWord(scalar) else { return .separator }
        let parts = String(scalar).decomposedStringWithCompatibilityMapping.lowercased().unicodeScalars.filter {
            !isIgnored($0) && isPartOfWord($0)
        }
        if parts.contains(where: isWrittenWithoutSpaces) { return .words(parts.map { Array($0.utf8) }) }
        return parts.isEmpty ? .separator : .letters(parts.flatMap { Array((spellings[$0] ?? String($0)).utf8) })
    }

    private static func isPartOfWord(_ scalar: Unicode.Scalar) -> Bool {
        scalar.properties.isAlphabetic
            || [.decimalNumber, .nonspacingMark, .spacingMark].contains(scalar.properties.generalCategory)
    }

    /// Accents, Hebrew and Arabic vowel marks, and what is never seen.
    private static func isIgnored(_ scalar: Unicode.Scalar) -> Bool {
        switch scalar.value {
        case 0xAD, 0x300...0x36F, 0x591...0x5BD, 0x5C1...0x5C2, 0x640, 0x64B...0x65F, 0x670, 0x200C...0x200F, 0x2060,
            0xFE00...0xFE0F:
            true
        default: false
        }
    }

    /// Thai, Lao, Burmese, Khmer, kana and Han.
    private static func isWrittenWithoutSpaces(_ scalar: Unicode.Scalar) -> Bool {
        switch scalar.value {
        case 0xE00...0xEFF, 0x1000...0x109F, 0x1780...0x17FF, 0x3005...0x30FF, 0x3400...0x9FFF, 0xF900...0xFAFF,
            0x20000...0x3FFFF:
            true
        default: false
        }
    }
}
