/// Cuts text into ``Words``. The index stores these, and a search is cut up the same way, so a change here is a change
/// of the file's format.
///
/// SQLite's own tokenizers find no words in scripts that are written without spaces. Here each character of such a
/// script is a word, and a search for several is a phrase.
struct Tokenizer {
    /// Where a word is.
    struct Token {
        /// In the ``Words``' bytes.
        let start: Int
        /// In the text's UTF-8.
        let range: Range<Int>
    }

    /// Signs that belong to the word before them.
    private struct Suffix {
        let indexed: String
        /// How many bytes the suffix has in the text.
        let length: Int
    }

    /// Folding a character is slow, and a text has few distinct ones.
    private var foldings: [Unicode.Scalar: CharacterFolding] = [:]

    mutating func words(in text: String) -> Words { scan(text, keepsTokens: false).words }

    mutating func wordsAndTokens(in text: String) -> (words: Words, tokens: [Token]) {
        let collector = scan(text, keepsTokens: true)
        return (collector.words, collector.tokens)
    }

    private mutating func scan(_ text: String, keepsTokens: Bool) -> WordCollector {
        var bytes = Array(text.utf8)
        for index in bytes.indices { bytes[index] = bytes[index].asciiLowercased }
        var collector = WordCollector(keepsTokens: keepsTokens)
        collector.words.bytes.reserveCapacity(bytes.count + 1)
        // The parts of a web address are words, but no compound.
        var isInAddress = false
        var position = 0
        while position < bytes.count {
            if collector.currentLength == 0 { collector.startInText = position }
            let byte = bytes[position]
            var end = position + 1
            if byte.isASCIILetter || byte.isASCIIDigit {
                collector.append(byte)
            } else if byte <= Words.space {
                collector.endWord(at: position)
                isInAddress = false
                if !keepsTokens {
                    let run = Self.plainWords(in: bytes, from: end)
                    collector.append(finishedWords: bytes[run])
                    end = run.upperBound
                }
            } else if let suffix = Self.suffix(in: bytes, at: position, afterWordOfLength: collector.currentLength) {
                suffix.indexed.utf8.forEach { collector.append($0) }
                end = position + suffix.length
                collector.endWord(at: end)
            } else {
                let scalar = Self.scalar(in: bytes, at: position)
                end = position + UTF8.width(scalar)
                if !isInAddress, collector.currentLength > 0, Self.isJoint(scalar, in: bytes, at: position..<end) {
                    collector.endWord(at: position)
                    collector.endOfJoint = end
                } else {
                    if scalar == ":", bytes[end...].starts(with: "//".utf8) { isInAddress = true }
                    collector.add(scalar.isASCII ? .separator : folding(of: scalar), foundAt: position..<end)
                }
            }
            position = end
        }
        collector.endWord(at: position)
        return collector
    }

    /// The words from `start` on that are only ASCII letters and digits, each with one space after it. Most of a text is
    /// such runs, and copying them whole saves 3% of the time of adding a feed.
    private static func plainWords(in bytes: [UInt8], from start: Int) -> Range<Int> {
        var end = start
        for position in start..<bytes.count {
            let byte = bytes[position]
            if byte == Words.space, position > end {
                end = position + 1
            } else if !byte.isASCIILetter, !byte.isASCIIDigit {
                break
            }
        }
        return start..<end
    }

    /// Whether people also leave the mark out: an apostrophe, a hyphen, a dot or a comma. Between digits it must group
    /// thousands, since 3.5 is not 35.
    private static func isJoint(_ mark: Unicode.Scalar, in bytes: [UInt8], at range: Range<Int>) -> Bool {
        switch mark {
        case "'", "’", "‘", "ʼ", "ʻ", "´", "`", "-", "‐", "‑", ".", ",": break
        default: return false
        }
        let digitsAfter = bytes[range.upperBound...].prefix(4).prefix(while: \.isASCIIDigit).count
        guard digitsAfter > 0, bytes[range.lowerBound - 1].isASCIIDigit else { return true }
        return digitsAfter == 3
    }

    /// The ends of `don't`, `c++` and `c#`. Any other apostrophe is a joint, so that `Mike` finds `Mike's`.
    private static func suffix(in bytes: [UInt8], at position: Int, afterWordOfLength wordLength: Int) -> Suffix? {
        guard wordLength > 0 else { return nil }
        func suffix(written: String, indexed: String) -> Suffix? {
            guard bytes[position...].starts(with: written.utf8) else { return nil }
            let end = position + written.utf8.count
            let endsWord = end == bytes.count || !bytes[end].isASCIILetter
            return endsWord ? Suffix(indexed: indexed, length: written.utf8.count) : nil
        }
        if wordLength == 1, let found = suffix(written: "++", indexed: "++") ?? suffix(written: "#", indexed: "#") {
            return found
        }
        let followsN = bytes[position - 1] == UInt8(ascii: "n")
        guard followsN else { return nil }
        return suffix(written: "'t", indexed: "t") ?? suffix(written: "’t", indexed: "t")
    }

    private static func scalar(in bytes: [UInt8], at position: Int) -> Unicode.Scalar {
        if UTF8.isASCII(bytes[position]) { return Unicode.Scalar(bytes[position]) }
        var rest = bytes[position...].makeIterator()
        var decoder = UTF8()
        guard case .scalarValue(let scalar) = decoder.decode(&rest) else { return " " }
        return scalar
    }

    private mutating func folding(of scalar: Unicode.Scalar) -> CharacterFolding {
        if let known = foldings[scalar] { return known }
        let folding = CharacterFolding(scalar)
        foldings[scalar] = folding
        return folding
    }
}

/// The words of one text, as far as it has been scanned.
private struct WordCollector {
    let keepsTokens: Bool
    /// The finished words, and then the current one.
    var words = Words()
    var tokens: [Tokenizer.Token] = []
    /// Where the current word begins.
    var startInText = 0
    var startInWords = 0
    /// A word that begins here in the text is tied to the one before.
    var endOfJoint = -1

    var currentLength: Int { words.bytes.count - startInWords }

    mutating func append(_ byte: UInt8) { words.bytes.append(byte) }

    mutating func append(finishedWords: ArraySlice<UInt8>) {
        words.bytes += finishedWords
        startInWords = words.bytes.count
    }

    mutating func add(_ folding: CharacterFolding, foundAt range: Range<Int>) {
        switch folding {
        case .nothing:
            break
        case .separator:
            endWord(at: range.lowerBound)
        case .letters(let letters):
            words.bytes += letters
        case .words(let characters):
            endWord(at: range.lowerBound)
            startInText = range.lowerBound
            endOfJoint = -1
            for character in characters {
                words.bytes += character
                endWord(at: range.upperBound)
            }
        }
    }

    mutating func endWord(at endInText: Int) {
        guard currentLength > 0 else { return }
        if startInText == endOfJoint { words.bytes[startInWords - 1] = Words.joint }
        if keepsTokens { tokens.append(Tokenizer.Token(start: startInWords, range: startInText..<endInText)) }
        words.bytes.append(Words.space)
        startInWords = words.bytes.count
    }
}

extension UInt8 {
    fileprivate var isASCIIDigit: Bool { self >= UInt8(ascii: "0") && self <= UInt8(ascii: "9") }

    /// The scanned text is in lower case.
    fileprivate var isASCIILetter: Bool { self >= UInt8(ascii: "a") && self <= UInt8(ascii: "z") }

    fileprivate var asciiLowercased: UInt8 {
        let isUppercase = self >= UInt8(ascii: "A") && self <= UInt8(ascii: "Z")
        return isUppercase ? self &- UInt8(ascii: "A") &+ UInt8(ascii: "a") : self
    }
}
