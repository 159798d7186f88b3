/// What a `&` begins: the text that it means, and what is wrong with it. A `&` that begins nothing known means itself.
struct CharacterReference {
    enum Fault { case bareAmpersand, htmlEntity, unknownEntity, invalidNumber }

    /// The offset after the reference.
    private(set) var end: Int
    /// Nil if the reference is well-formed XML.
    private(set) var fault: Fault?
    /// The code point meant, or zero if the character is dropped.
    private(set) var first = UInt32(UInt8(ascii: "&"))
    /// Zero, except for the few HTML entities that mean two code points.
    private(set) var second: UInt32 = 0

    init(in text: ByteSpan, at start: Int) {
        end = start + 1
        fault = .bareAmpersand
        if let number = Number(in: text, at: start) {
            read(number, in: text)
        } else {
            readName(in: text, from: start + 1)
        }
    }

    private mutating func readName(in text: ByteSpan, from start: Int) {
        let nameEnd = text.slice(0, start + Self.longestName).skipping(from: start) { $0.isLetterOrDigit }
        guard nameEnd > start, text[nameEnd] == ";" else { return }
        let name = text.slice(start, nameEnd)
        if let character = Self.predefinedEntity(named: name) {
            first = character.value
            end = nameEnd + 1
            fault = nil
        } else if let entity = HTMLEntities.entity(named: name) {
            first = entity.first
            second = entity.second
            end = nameEnd + 1
            fault = .htmlEntity
        } else {
            fault = .unknownEntity
        }
    }

    private static var longestName: Int { 39 }

    private static func predefinedEntity(named name: ByteSpan) -> Unicode.Scalar? {
        if name.equals(ByteSpan("amp")) { return "&" }
        if name.equals(ByteSpan("lt")) { return "<" }
        if name.equals(ByteSpan("gt")) { return ">" }
        if name.equals(ByteSpan("quot")) { return "\"" }
        if name.equals(ByteSpan("apos")) { return "'" }
        return nil
    }

    private mutating func read(_ number: Number, in text: ByteSpan) {
        first = number.value
        end = number.end
        let isWellFormed = Self.isAllowed(number.value) && !number.hasCapitalX
        fault = isWellFormed ? nil : .invalidNumber
        // Some tools write an emoji as its two UTF-16 surrogates.
        if (0xD800...0xDBFF).contains(number.value), let low = Number(in: text, at: end),
            (0xDC00...0xDFFF).contains(low.value)
        {
            first = 0x10000 + (number.value - 0xD800) * 0x400 + (low.value - 0xDC00)
            end = low.end
        }
        if !Self.isAllowed(first) {
            let isControl = first < 0x20
            first = isControl ? 0 : 0xFFFD
        }
    }

    /// A reference such as `&#233;` or `&#xE9;`.
    private struct Number {
        var value: UInt32 = 0
        var end: Int
        /// HTML allows `&#X`; XML does not.
        var hasCapitalX: Bool

        init?(in text: ByteSpan, at start: Int) {
            guard text.has("&#", at: start) else { return nil }
            let isHex = text[start + 2].lowercased == "x"
            let radix: UInt32 = isHex ? 16 : 10
            let firstDigit = start + (isHex ? 3 : 2)
            var position = firstDigit
            while let digit = text[position].hexValue, digit < radix {
                // Stopping just past the last code point avoids overflow.
                value = min(value * radix + UInt32(digit), 0x110000)
                position += 1
            }
            guard position > firstDigit, text[position] == ";" else { return nil }
            end = position + 1
            hasCapitalX = text[start + 2] == "X"
        }
    }

    /// https://www.w3.org/TR/xml/#NT-Char
    static func isAllowed(_ value: UInt32) -> Bool {
        switch value {
        case 0x9, 0xA, 0xD, 0x20...0xD7FF, 0xE000...0xFFFD, 0x10000...0x10FFFF: true
        default: false
        }
    }

    /// In HTML, the numbers 128 to 159 mean Windows-1252's characters.
    var readAsHTML: CharacterReference {
        var reference = self
        if (0x80...0x9F).contains(first) { reference.first = Windows1252.scalar(for: UInt8(first)).value }
        return reference
    }

    func appendText(to text: inout ByteBuffer) {
        if first != 0, let scalar = Unicode.Scalar(first) { text.append(scalar: scalar) }
        if second != 0, let scalar = Unicode.Scalar(second) { text.append(scalar: scalar) }
    }

    func reportFault(in text: ByteSpan, at start: Int, to log: inout DiagnosticLog) {
        switch fault {
        case nil: break
        case .bareAmpersand: log.add(.unescapedCharacter, at: start, "a bare “&” was read as text")
        case .htmlEntity:
            log.add(.undefinedEntity, at: start, "the HTML entity \(text.slice(start, end).quoted) was decoded")
        case .invalidNumber:
            log.add(.invalidCharacter, at: start, "\(text.slice(start, end).quoted) is not allowed in XML")
        case .unknownEntity:
            let semicolon = text.skipping(from: end) { $0 != ";" }
            log.add(
                .undefinedEntity, at: start, "the entity \(text.slice(start, semicolon + 1).quoted) was left as text")
        }
    }
}

extension ByteSpan {
    /// The length of the character at `offset` if XML forbids it, else zero.
    func forbiddenLength(at offset: Int) -> Int {
        let byte = self[offset]
        if byte < 0x20 { return byte.isSpace ? 0 : 1 }
        return has("\u{FFFE}", at: offset) || has("\u{FFFF}", at: offset) ? 3 : 0
    }

    /// If XML forbids the character at `offset`, reports it and returns the offset after it.
    func skippingForbiddenCharacter(at offset: Int, log: inout DiagnosticLog) -> Int? {
        let length = forbiddenLength(at: offset)
        guard length > 0 else { return nil }
        log.add(.invalidCharacter, at: offset, "a control character was dropped")
        return offset + length
    }
}
