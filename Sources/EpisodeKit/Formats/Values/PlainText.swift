/// Makes titles and names: entities decoded, trimmed, and runs of white space collapsed.
enum PlainText {
    /// Nil when only white space is left.
    static func singleLine(_ text: ByteSpan, decodingEntities: Bool = true) -> String? {
        let text = text.trimmed
        if text.isEmpty { return nil }
        // Most titles have no entity, control character or double space, and are copied as they are.
        guard text.needsWorkAsLine else { return text.validString }
        guard C1Controls.occur(in: text) else { return tidied(text, decodingEntities: decodingEntities) }
        return C1Controls.readingAsWindows1252(text.string).withByteSpan {
            tidied($0, decodingEntities: decodingEntities)
        }
    }

    /// Nil when only white space is left.
    static func singleLine(of text: String, decodingEntities: Bool = true) -> String? {
        text.withByteSpan { singleLine($0, decodingEntities: decodingEntities) }
    }

    /// As ``singleLine(_:decodingEntities:)``, without the tags that format the text.
    /// A tag that the text is about stays.
    static func withoutFormatting(_ text: ByteSpan) -> String? {
        let text = text.trimmed
        guard text.needsWorkAsLine else { return text.isEmpty ? nil : text.validString }
        guard let line = singleLine(text) else { return nil }
        guard let stripped = line.withByteSpan(FormattingTags.removing) else { return line }
        return singleLine(of: stripped, decodingEntities: false)
    }

    /// Decodes HTML's entities and numeric references, and leaves white space as it is.
    static func decodingEntities(in text: String) -> String {
        text.withByteSpan { text in
            var decoded = ByteBuffer(capacity: text.count)
            appendDecodingEntities(text, to: &decoded)
            return decoded.string
        }
    }

    /// Whether the text has an entity that was left undecoded by mistake, and is not what the text is about. Such an
    /// entity touches a word, or is an `&amp;` before a name.
    static func hasStrayEntity(_ text: String) -> Bool {
        text.withByteSpan { text in
            var position = 0
            while let ampersand = text.firstOffset(of: "&", from: position) {
                position = CharacterReference(in: text, at: ampersand).end
                guard position > ampersand + 1, !text.has("&lt;", at: ampersand), !text.has("&gt;", at: ampersand)
                else { continue }
                let startsName = text[position] == " " && text[position + 1] != text[position + 1].lowercased
                if text[ampersand - 1].isLetterOrDigit || text[position].isLetterOrDigit { return true }
                if startsName, text.has("&amp;", at: ampersand) { return true }
            }
            return false
        }
    }

    /// Splits a list such as `itunes:keywords` at its commas, and leaves out empty entries.
    static func list(_ text: ByteSpan) -> [String] {
        var entries: [String] = []
        let commaCount = text.buffer.count { $0 == "," }
        // The cap keeps a text of nothing but commas from reserving much memory.
        entries.reserveCapacity(min(commaCount + 1, 64))
        // One check of the whole list is faster than one for each entry.
        let isTidy = !text.needsWorkAsLine
        var start = 0
        while start < text.count {
            let end = text.firstOffset(of: ",", from: start) ?? text.count
            let entry = text.slice(start, end).trimmed
            start = end + 1
            if entry.isEmpty { continue }
            if isTidy {
                entries.append(entry.validString)
            } else if let line = singleLine(entry) {
                entries.append(line)
            }
        }
        return entries
    }

    private static func tidied(_ text: ByteSpan, decodingEntities: Bool) -> String? {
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

    /// Replaces each run of white space and control characters with one space.
    private static func collapsingSpace(_ text: ByteSpan) -> String? {
        guard !text.isEmpty else { return nil }
        // Scratch memory on the stack, so that the result is the only allocation.
        return withUnsafeTemporaryAllocation(of: UInt8.self, capacity: text.count) { line in
            var count = 0
            var followsSpace = false
            for byte in text.buffer {
                let isSpace = byte.isSpaceOrControl
                if isSpace, followsSpace { continue }
                line[count] = isSpace ? UInt8(ascii: " ") : byte
                count += 1
                followsSpace = isSpace
            }
            return ByteSpan(UnsafeBufferPointer(line)).slice(0, count).validString
        }
    }
}
