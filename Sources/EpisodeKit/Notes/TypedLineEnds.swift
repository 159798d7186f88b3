/// Decides whether the line ends in HTML notes were typed as such, or only wrap the source, as a browser assumes.
///
/// Many notes are plain text with a link or a footer that a tool has added. Joining their lines would ruin them.
struct TypedLineEnds {
    private typealias Event = NotesParser.Event

    /// The white space and tags between two pieces of text.
    private struct Gap {
        /// Indexes in ``events``.
        var lineEnds: [Int] = []
        var hasBreak = false
        var hasBlockBoundary = false
        var isIndented = false
    }

    /// Line ends that no tag beside them makes a break already.
    private struct BareLineEnds {
        /// In ``events``.
        var indexes: [Int] = []
        /// Above zero when more of them look typed than wrapped.
        var evidence = 0
    }

    private static let listMarkers = Set("•-–*·▪►▶→([".unicodeScalars)

    /// Each line end is an event of its own.
    private var events: [Event] = []
    // Text outside any element is often typed, and text in a paragraph seldom. So each is judged by itself.
    private var outsideBlocks = BareLineEnds()
    private var inBlocks = BareLineEnds()
    private var breakingElementCount = 0

    /// The events, with a `br` for each line end if these were typed.
    static func keeping(in events: [NotesParser.Event], of html: String) -> [NotesParser.Event] {
        guard html.utf8.contains(UInt8(ascii: "\n")) else { return events }
        // A `<p>` that is never closed is a separator, and holds no text of its own.
        let hasClosedBlocks = TagScanner.findsTag(in: html) { tag in
            tag.isEndTag && tag.name != "br" && NotesTags.breaksLine(tag.name)
        }
        var lineEnds = TypedLineEnds(events, hasClosedBlocks: hasClosedBlocks)
        for index in lineEnds.typed { lineEnds.events[index] = .start("br") }
        return lineEnds.events
    }

    private var typed: [Int] {
        let hasOnlyStrayTag = breakingElementCount <= 1
        var indexes: [Int] = []
        if outsideBlocks.evidence > 0 || hasOnlyStrayTag { indexes += outsideBlocks.indexes }
        if inBlocks.evidence > 0 { indexes += inBlocks.indexes }
        return indexes
    }

    private init(_ parsed: [Event], hasClosedBlocks: Bool) {
        for event in parsed {
            if case .text(let text) = event {
                events += NotesParser.lines(of: text, separator: .text("\n"))
            } else {
                events.append(event)
            }
        }
        // What comes before the first text is no line break.
        var gap = Gap(hasBlockBoundary: true)
        var blockDepth = 0
        for (index, event) in events.enumerated() {
            switch event {
            case .text("\n"):
                gap.lineEnds.append(index)
                gap.isIndented = false
            case .text(let text):
                let startsLine = gap.lineEnds.last == index - 1
                if startsLine, text.hasPrefix("  ") || text.hasPrefix("\t") { gap.isIndented = true }
                if text.utf8.allSatisfy(\.isSpaceOrControl) { continue }
                weigh(gap, before: text, isInBlock: hasClosedBlocks && blockDepth > 0)
                gap = Gap()
            case .start("td", _), .start("th", _):
                gap.hasBlockBoundary = true
            case .start("br", _):
                gap.hasBreak = true
                breakingElementCount += 1
            case .start(let name, _) where NotesTags.breaksLine(name):
                gap.hasBlockBoundary = true
                breakingElementCount += 1
                blockDepth += 1
            case .end(let name) where name != "br" && NotesTags.breaksLine(name):
                gap.hasBlockBoundary = true
                blockDepth -= 1
            default:
                break
            }
        }
    }

    private mutating func weigh(_ gap: Gap, before line: String, isInBlock: Bool) {
        guard !gap.lineEnds.isEmpty, !gap.hasBlockBoundary else { return }
        let evidence = Self.evidence(of: gap, before: line, isInBlock: isInBlock)
        let bare = gap.hasBreak ? [] : gap.lineEnds
        if isInBlock {
            inBlocks.indexes += bare
            inBlocks.evidence += evidence
        } else {
            outsideBlocks.indexes += bare
            outsideBlocks.evidence += evidence
        }
    }

    /// 1 for a line end that looks typed, -1 for one that looks wrapped, and otherwise 0.
    private static func evidence(of gap: Gap, before line: String, isInBlock: Bool) -> Int {
        // Whoever puts a `<br>` at a line end knows that the line end does nothing.
        if gap.hasBreak { return -1 }
        if startsEntry(line) { return 1 }
        if gap.isIndented { return -1 }
        if gap.lineEnds.count > 1 { return 1 }
        if continuesSentence(line) { return -1 }
        return isInBlock ? 0 : 1
    }

    /// Whether the line starts with a bullet or a timestamp.
    private static func startsEntry(_ line: String) -> Bool {
        let start = Array(line.unicodeScalars.drop(while: \.properties.isWhitespace).prefix(12))
        guard let first = start.first else { return false }
        if let timestamp = TimestampMatch.first(in: start[...]) { return timestamp.before.count <= 3 }
        return listMarkers.contains(first) && start.dropFirst().first == " "
    }

    private static func continuesSentence(_ line: String) -> Bool {
        let text = line.unicodeScalars.drop(while: \.properties.isWhitespace)
        let isAddress = text.starts(with: "http".unicodeScalars) || text.starts(with: "www.".unicodeScalars)
        return text.first?.properties.isLowercase == true && !isAddress
    }
}
