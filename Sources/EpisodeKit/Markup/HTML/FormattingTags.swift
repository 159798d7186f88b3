/// Tells the tags that format a text from those that it speaks of, where nothing says whether the text is HTML.
///
///     Reading <i>The Tide Tables</i>     formatting: the tag has a partner
///     Harbour desk<br>Night crew         formatting: the tag touches a word
///     Why <b> is not <strong>            subjects: each is a word of the sentence
///     What is a Maybe<a>?                a subject: the tag ends a word, as a type's parameter does
enum FormattingTags {
    /// What may lie between a start tag and its end tag when both are subjects, as in "<b> and </b>".
    private static let connectives: Set = ["and", "or", "vs", "vs.", ",", "…", "..."]
    private static let wordsBeforeSubject: Set = [
        "the", "a", "use", "using", "about", "why", "of", "and", "or", "vs", "vs.",
    ]

    static func occur(in text: String) -> Bool { text.withByteSpan { !all(in: $0).isEmpty } }

    /// The text without its formatting tags, and with a space for each that breaks a line. Nil if it has none.
    static func removing(from text: ByteSpan) -> String? {
        guard text.firstOffset(of: "<") != nil else { return nil }
        let tags = all(in: text)
        guard !tags.isEmpty else { return nil }
        var result = ByteBuffer(capacity: text.count)
        var position = 0
        for tag in tags {
            result.append(text.slice(position, tag.range.lowerBound))
            if NotesTags.breaksLine(tag.name) { result.append(scalar: " ") }
            position = tag.range.upperBound
        }
        result.append(text.slice(position))
        return result.string
    }

    private static func all(in text: ByteSpan) -> [ScannedTag] {
        let tags = TagScanner(text).filter { NotesTags.inline.contains($0.name) || NotesTags.breaksLine($0.name) }
        let paired = pairedIndexes(of: tags, in: text)
        return tags.indices.filter { paired.contains($0) || !isSubject(tags[$0], in: text) }.map { tags[$0] }
    }

    private static func pairedIndexes(of tags: [ScannedTag], in text: ByteSpan) -> Set<Int> {
        var paired: Set<Int> = []
        var openIndexes: [String: [Int]] = [:]
        for (index, tag) in tags.enumerated() {
            if !tag.isEndTag {
                openIndexes[tag.name, default: []].append(index)
            } else if let start = openIndexes[tag.name]?.popLast() {
                let content = text.slice(tags[start].range.upperBound, tag.range.lowerBound)
                let areSubjects =
                    content.count < 8 && content[content.count - 1] == " "
                    && connectives.contains(content.trimmed.string)
                if !areSubjects { paired.formUnion([start, index]) }
            }
        }
        return paired
    }

    /// For a tag without a partner.
    private static func isSubject(_ tag: ScannedTag, in text: ByteSpan) -> Bool {
        let before = text[tag.range.lowerBound - 1]
        let after = text[tag.range.upperBound]
        let startsWord =
            before == 0 || before == " " || before.isQuote || before == "`" || before == "("
            || text.has("“", at: tag.range.lowerBound - 3) || text.has("‘", at: tag.range.lowerBound - 3)
        guard startsWord else {
            return before.isLetterOrDigit && !tag.isEndTag && !tag.hasAttributes && !NotesTags.breaksLine(tag.name)
        }
        let isPlural = after == "s" && !text[tag.range.upperBound + 1].isLetterOrDigit
        let touchesNextWord = (after.isLetterOrDigit && !isPlural) || after == "<"
        if touchesNextWord || (tag.name == "img" && tag.hasAttributes) { return false }
        return tag.name != "br" || isSpokenOf(tag, in: text)
    }

    /// People also put spaces around a real `<br>`, so it takes a telling word beside one to make it a subject.
    private static func isSpokenOf(_ tag: ScannedTag, in text: ByteSpan) -> Bool {
        let wordsBefore = text.slice(tag.range.lowerBound - 12, tag.range.lowerBound).string.lowercased()
        let after = text.slice(tag.range.upperBound)
        if let word = wordsBefore.split(separator: " ").last, wordsBeforeSubject.contains(String(word)) { return true }
        let isQuoted = text[tag.range.lowerBound - 1].isQuote || after[0] == "`" || after[0] == "?"
        return isQuoted || after.hasIgnoringCase(" tag", at: 0) || after.hasIgnoringCase(" element", at: 0)
    }
}
