/// The fast path. Most of a feed is show notes, which libxml2 decodes slowly and the repairer must read anyway. So the
/// repairer decodes text itself and hands it over beside the XML, and libxml2 parses only the structure.
///
/// It must give the same text and diagnostics as TextRepair.swift; `TextShortcutTests` compares the two.
typealias TextShortcut = RepairedXML

extension TextShortcut {
    /// Decodes text up to the next `<`, and returns that offset.
    mutating func takeText(_ text: ByteSpan, from start: Int) -> Int {
        var position = start
        while true {
            let special = text.nextSpecialInText(from: position)
            bypassedText.append(text.slice(position, special))
            let byte = text[special]
            if byte == "&" {
                let reference = CharacterReference(in: text, at: special)
                if reference.fault != nil { reference.report(in: text, at: special, to: &log) }
                reference.appendText(to: &bypassedText)
                position = reference.end
            } else if byte == "<" || special == text.count {
                return special
            } else {
                reportIfCDATAEnd(in: text, at: special)
                position = takeCharacter(in: text, at: special)
            }
        }
    }

    /// Takes a CDATA section that ends where `text` does.
    mutating func takeCDATA(_ text: ByteSpan, from start: Int) {
        var position = start
        while position < text.count {
            let special = text.nextSpecialInCDATA(from: position)
            bypassedText.append(text.slice(position, special))
            position = special < text.count ? takeCharacter(in: text, at: special) : special
        }
    }

    mutating func takeLessThan() { bypassedText.append(scalar: "<") }

    private mutating func takeCharacter(in text: ByteSpan, at offset: Int) -> Int {
        if text[offset] == "\r" {
            if text[offset + 1] != "\n" { bypassedText.append(scalar: "\n") }
            return offset + 1
        }
        let skipped = skipForbidden(in: text, at: offset)
        if skipped == 0 { bypassedText.append(text[offset]) }
        return offset + max(skipped, 1)
    }
}
