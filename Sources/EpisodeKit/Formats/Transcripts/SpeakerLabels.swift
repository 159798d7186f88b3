/// Finds the speakers of a transcript that names them only in its text, as in `Ada: Hello`.
enum SpeakerLabels {
    struct Label {
        let name: String
        /// What is said after it.
        let rest: String
    }

    /// Colons are also prose, so a longer transcript must have this many labels.
    private static let leastCount = 4
    private static let mostWords = 3
    private static let longestName = 60

    /// Takes the labels out of the cues. Each names the speaker until the next.
    static func apply(to cues: inout [Transcript.Cue]) {
        guard cues.allSatisfy({ $0.speaker == nil }) else { return }
        var labels = cues.indices.compactMap { index in label(in: cues[index].text).map { (index: index, label: $0) } }
        // In a script without capitals, any short clause has the form of a name.
        if labels.first?.index != 0 { labels.removeAll { !$0.label.name.contains(where: \.isCased) } }
        guard labels.count >= leastCount || (labels.count > 1 && 2 * labels.count >= cues.count) else { return }
        for ((start, label), end) in zip(labels, labels.dropFirst().map(\.index) + [cues.count]) {
            cues[start].text = label.rest
            for index in start..<end { cues[index].speaker = label.name }
        }
    }

    /// The label with which a text begins: `Ada:`, `>> Ada King:` or `[SPEAKER_01]:`.
    static func label(in text: String) -> Label? {
        text.withByteSpan { text in
            let beginning = text.slice(0, longestName)
            let name: ByteSpan
            let rest: ByteSpan
            if let colon = beginning.firstOffset(of: ":"), colon + 1 == text.count || text[colon + 1] == " " {
                name = text.slice(0, colon)
                rest = text.slice(colon + 1)
            } else if let colon = beginning.firstOffset(ofText: "：") {
                name = text.slice(0, colon)
                rest = text.slice(colon + "：".utf8.count)
            } else {
                return nil
            }
            return self.name(in: name).map { Label(name: $0, rest: rest.trimmed.string) }
        }
    }

    /// Nil unless the text is one to three capitalised words, of which the later ones may be numbers.
    static func name(in text: ByteSpan) -> String? {
        var name = text.slice(text.skipping(from: 0) { $0 == ">" }).trimmed
        if name[0] == "[", name[name.count - 1] == "]" { name = name.slice(1, name.count - 1) }
        guard name.count <= longestName else { return nil }
        let words = name.string.split(separator: " ")
        guard words.count <= mostWords, words.first?.first?.isLetter == true, words.allSatisfy(isPartOfName) else {
            return nil
        }
        return words.joined(separator: " ")
    }

    private static func isPartOfName(_ word: Substring) -> Bool {
        word.first?.isLowercase == false && word.allSatisfy { $0.isLetter || $0.isNumber || "_-.'’".contains($0) }
    }
}
