/// Makes titles and names: entities decoded, trimmed, and runs of white space collapsed.
enum PlainText {
    static func line(_ text: ByteSpan, decodingEntities: Bool = true) -> String? {
        let text = text.trimmed
        guard text.needsWorkAsLine else { return text.isEmpty ? nil : text.validString }
        if let restored = restoringWindows1252(in: text) {
            return restored.withByteSpan { line($0, decodingEntities: decodingEntities) }
        }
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

    /// No title means a C1 control: `&#146;` is the apostrophe that Windows has at that number. Nil if there is none.
    private static func restoringWindows1252(in text: ByteSpan) -> String? {
        guard text.firstOffset(of: "\u{C2}") != nil else { return nil }
        let written = text.string.unicodeScalars
        let meant = written.map { (0x80...0x9F).contains($0.value) ? Windows1252.scalar(for: UInt8($0.value)) : $0 }
        return meant.elementsEqual(written) ? nil : String(String.UnicodeScalarView(meant))
    }

    private static func collapsingSpace(_ text: ByteSpan) -> String? {
        guard !text.isEmpty else { return nil }
        return withUnsafeTemporaryAllocation(of: UInt8.self, capacity: text.count) { line in
            var count = 0
            var followsSpace = false
            for byte in text.buffer {
                let isSpace = byte <= 0x20
                line[count] = max(byte, 0x20)
                count &+= isSpace && followsSpace ? 0 : 1
                followsSpace = isSpace
            }
            return ByteSpan(UnsafeBufferPointer(line)).slice(0, count).validString
        }
    }
}
