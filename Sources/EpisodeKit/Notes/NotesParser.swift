/// Turns notes of any ``NotesFormat`` into one list of events, from which ``NotesText`` and ``SafeHTML`` write.
///
/// Hidden elements are left out, each run of text is one event, and every line break that counts is a `br`. A rule
/// about what notes mean belongs here, so that the text and the HTML agree.
enum NotesParser {
    typealias Event = HTMLFragment.Event

    static func events(of notes: ShowNotes) -> [Event] {
        switch NotesFormat(of: notes) {
        case .plainText(let text): lines(of: text, separator: .start("br"))
        case .html(let html): TypedLineEnds.keeping(in: visibleEvents(ofHTML: html), of: html)
        }
    }

    /// The text's lines, with `separator` in place of each line feed.
    static func lines(of text: String, separator: Event) -> [Event] {
        // Split as bytes: that is faster, and as a `Character` "\r\n" would not match.
        let lines = Array(text.utf8).split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
        var events: [Event] = []
        for (index, line) in lines.enumerated() {
            if index > 0 { events.append(separator) }
            if !line.isEmpty { events.append(.text(String(decoding: line, as: UTF8.self))) }
        }
        return events
    }

    private static func visibleEvents(ofHTML html: String) -> [Event] {
        var events: [Event] = []
        var text = ""
        var hiddenDepth = 0
        var preformattedDepth = 0
        var codeDepth = 0

        func endText() {
            guard !text.isEmpty else { return }
            if preformattedDepth + codeDepth == 0 { text = NotesFormat.decodingLeftoverEntities(in: text) }
            events += preformattedDepth > 0 ? lines(of: text, separator: .start("br")) : [.text(text)]
            text = ""
        }
        HTMLFragment(html).parse { event in
            switch event {
            case .start(let name, _) where NotesTags.hidden.contains(name):
                hiddenDepth += 1
            case .end(let name) where NotesTags.hidden.contains(name):
                hiddenDepth = max(hiddenDepth - 1, 0)
            case _ where hiddenDepth > 0:
                break
            case .text(let more):
                text += more
            case .start, .end:
                endText()
                if case .start("pre", _) = event { preformattedDepth += 1 }
                if case .end("pre") = event { preformattedDepth -= 1 }
                if case .start("code", _) = event { codeDepth += 1 }
                if case .end("code") = event { codeDepth -= 1 }
                events.append(event)
            }
        }
        endText()
        return events
    }
}
