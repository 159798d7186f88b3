/// Makes titles and names: entities decoded, trimmed, and runs of white space collapsed.
enum PlainText {
    static func line(_ text: ByteSpan, decodingEntities: Bool = true) -> String? {
        let text = text.trimmed
        guard needsWork(text) else { return text.nonEmptyString }
        guard decodingEntities, text.firstOffset(of: "&") != nil else { return collapsingSpace(text) }
        var decoded = ByteBuffer(capacity: text.count)
        appendDecodingEntities(text, to: &decoded)
        return collapsingSpace(decoded.span.trimmed)
    }

    static func appendDecodingEntities(_ text: ByteSpan, to result: inout ByteBuffer) {
        var position = 0
        while let ampersand = text.firstOffset(of: "&", from: position) {
            result.append(text.slice(position, ampersand))
            let reference = CharacterReference(in: text, at: ampersand).readAsHTML
            reference.appendText(to: &result)
            position = reference.end
        }
        result.append(text.slice(position))
    }

    /// Splits a list such as `itunes:keywords` at its commas.
    static func list(_ text: ByteSpan) -> [String] {
        var words: [String] = []
        var start = 0
        while start < text.count {
            let end = text.firstOffset(of: ",", from: start) ?? text.count
            if let word = line(text.slice(start, end)) { words.append(word) }
            start = end + 1
        }
        return words
    }

    private static func needsWork(_ text: ByteSpan) -> Bool {
        var previous: UInt8 = 0
        var found = false
        for byte in text.buffer {
            if byte < 0x20 || byte == "&" || (byte == " " && previous == " ") { found = true }
            previous = byte
        }
        return found
    }

    private static func collapsingSpace(_ text: ByteSpan) -> String? {
        var result = ByteBuffer(capacity: text.count)
        for byte in text.buffer {
            if !byte.isSpace {
                result.append(byte)
            } else if result.last != 0x20 {
                result.append(0x20)
            }
        }
        return result.span.nonEmptyString
    }
}
