import Foundation

/// What a character outside ASCII becomes in the search index.
enum CharacterFolding {
    /// It ends a word.
    case separator
    /// An accent or a soft hyphen, which neither counts nor ends a word.
    case nothing
    /// Part of a word, in UTF-8.
    case letters([UInt8])
    /// One or more words of its own, in UTF-8.
    case words([[UInt8]])

    /// Letters that Unicode does not decompose, as people type them without their keyboard.
    private static let plainSpellings: [Unicode.Scalar: String] = [
        "ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i", "ς": "σ",
    ]

    init(_ scalar: Unicode.Scalar) {
        if scalar.properties.isEmojiPresentation {
            self = .words([Array(scalar.utf8)])
        } else if Self.isIgnored(scalar) {
            self = .nothing
        } else if Self.isPartOfWord(scalar) {
            self.init(letter: scalar)
        } else {
            self = .separator
        }
    }

    private init(letter: Unicode.Scalar) {
        let decomposed = String(letter).decomposedStringWithCompatibilityMapping.lowercased()
        let parts = decomposed.unicodeScalars.filter { !Self.isIgnored($0) && Self.isPartOfWord($0) }
        if parts.isEmpty {
            self = .separator
        } else if parts.contains(where: Self.isWrittenWithoutSpaces) {
            self = .words(parts.map { Array($0.utf8) })
        } else {
            self = .letters(parts.flatMap { Array((Self.plainSpellings[$0] ?? String($0)).utf8) })
        }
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
