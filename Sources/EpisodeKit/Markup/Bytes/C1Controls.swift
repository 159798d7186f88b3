import Foundation

/// The control characters U+0080 to U+009F. They are rare, so text is searched for them as bytes, which is fast.
enum C1Controls {
    static let codePoints: ClosedRange<UInt32> = 0x80...0x9F

    /// Whether UTF-8 text has any.
    static func occur(in text: ByteSpan) -> Bool {
        // In UTF-8 each is the byte C2 followed by its own number.
        var position = 0
        while let lead = text.firstOffset(of: "\u{C2}", from: position) {
            if codePoints.contains(UInt32(text[lead + 1])) { return true }
            position = lead + 1
        }
        return false
    }

    /// Whether UTF-8 text has any.
    static func occur(in text: Data) -> Bool { text.withByteSpan { occur(in: $0) } }

    /// Nobody types these on purpose. They are Windows-1252's punctuation, which a tool has taken for Latin-1.
    static func readingAsWindows1252(_ text: String) -> String {
        guard text.withByteSpan({ occur(in: $0) }) else { return text }
        var rest = text.unicodeScalars[...]
        var result = String.UnicodeScalarView()
        while let scalar = rest.popFirst() {
            if scalar == "â", rest.first == "\u{80}", let last = rest.dropFirst().first, ("\u{80}"..."¿").contains(last)
            {
                // The same punctuation in UTF-8, with each byte taken for a character.
                result += String(decoding: [0xE2, 0x80, UInt8(last.value)], as: UTF8.self).unicodeScalars
                rest.removeFirst(2)
            } else {
                result.append(codePoints.contains(scalar.value) ? Windows1252.scalar(for: UInt8(scalar.value)) : scalar)
            }
        }
        return String(result)
    }
}
