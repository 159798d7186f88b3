/// Makes a cue of each paragraph of plain text or HTML.
enum ProseReader {
    static func read(_ lines: [ProseLine], into found: CueCollector) throws {
        var cue = Transcript.Cue(text: "")
        for line in withTypedHeadings(lines) {
            let startsCue = line.heading != nil || line.startsParagraph || SpeakerLabels.label(in: line.text) != nil
            // A label may stand alone, above the time or the words.
            if startsCue, !cue.text.isEmpty, SpeakerLabels.label(in: cue.text)?.rest != "" {
                try found.add(cue, at: 0)
                cue.text = ""
            }
            cue.startTime = line.heading?.time ?? cue.startTime
            cue.speaker = line.heading?.speaker ?? cue.speaker
            if !line.text.isEmpty { cue.text += cue.text.isEmpty ? line.text : " " + line.text }
        }
        if !cue.text.isEmpty { try found.add(cue, at: 0) }
    }

    /// Typed times count unless the markup has its own, or one line in the midst of others is all that has one.
    private static func withTypedHeadings(_ lines: [ProseLine]) -> [ProseLine] {
        guard lines.allSatisfy({ $0.heading?.time == nil }) else { return lines }
        let headed = lines.map(\.withTypedHeading)
        guard headed.prefix(1).allSatisfy({ $0 != nil }) || headed.count(where: { $0 != nil }) > 1 else { return lines }
        return zip(headed, lines).map { $0 ?? $1 }
    }
}
