/// Finds *runaways*: comments, instructions and CDATA sections that were never closed, and that a terminator in a
/// later item ends by accident. The result is often valid XML, in which the items between have vanished.
///
/// A runaway holds the end tag of the element that it starts in, and then the edge of an item. A section that only
/// quotes a feed opens what it closes, or has its tags among words.
struct RunawayFinder {
    enum Verdict {
        /// The section ends where its author meant it to.
        case meant
        /// The opening has no end of its own.
        case runaway
        /// The section hides the edge between two items, and may or may not be meant to.
        case doubtful
    }

    /// How a section's content ends, after the last tag of an item in it.
    private struct Ending {
        var isInsideItem: Bool
        /// Whether there is another opening, to which the terminator may belong.
        var hasOwnOpening: Bool
        /// Whether the next tag after the terminator closes notes or a title.
        var isInsideField: Bool
    }

    private let text: ByteSpan
    // Many openings may share one item or one terminator. These three keep them from scanning the same text again.
    /// From the last runaway's opening to the edge of the item that it crossed.
    private var lastRunaway = 0..<0
    /// By the offset after the terminator.
    private var endings: [Int: Ending] = [:]
    /// Whether a field quotes an item, by the offset of the field.
    private var quotesItem: [Int: Bool] = [:]

    init(_ text: ByteSpan) { self.text = text }

    /// Whether the section crosses the same edge as the last runaway did, and so is one too.
    func followsRunaway(_ section: Markup, at open: Int) -> Bool {
        lastRunaway.contains(open) && section.end > lastRunaway.upperBound
    }

    /// - Parameter field: The element whose text the section starts in; nil directly inside an item or a container.
    mutating func judge(_ section: Markup, at open: Int, in field: TagLocation?) -> Verdict {
        if followsRunaway(section, at: open) { return .runaway }
        let throughSection = text.slice(0, section.end)
        let fieldEnd = field.flatMap { endTag(of: $0, in: throughSection, from: open) }
        guard let edge = LooseTag.first(in: throughSection, from: fieldEnd ?? open, where: \.isOfItem),
            edge.isAmongTags
        else { return .meant }
        if let field, continuesQuotation(at: open, in: field) { return .meant }

        let ending = ending(of: section, at: open)
        let joinsTwoItems = edge.isEndTag && ending.isInsideItem
        let verdict: Verdict
        if fieldEnd != nil {
            if ending.isInsideItem || ending.hasOwnOpening {
                verdict = .runaway
            } else if LooseTag.first(in: throughSection, from: edge.offset, where: \.startsItem) != nil {
                // Whole items are hidden. If the field's end tag is still to come, they may be a quotation.
                verdict = ending.isInsideField ? .doubtful : .runaway
            } else {
                verdict = .meant
            }
        } else if field != nil {
            verdict = joinsTwoItems && ending.hasOwnOpening ? .doubtful : .meant
        } else if (ending.isInsideItem && ending.isInsideField) || (joinsTwoItems && ending.hasOwnOpening) {
            verdict = .runaway
        } else {
            verdict = joinsTwoItems ? .doubtful : .meant
        }
        if verdict == .runaway { lastRunaway = open..<edge.offset }
        return verdict
    }

    /// The first end tag with the field's name that closes nothing which the section itself has opened.
    private func endTag(of field: TagLocation, in throughSection: ByteSpan, from open: Int) -> Int? {
        let name = field.name(in: text)
        var depth = 0
        let found = LooseTag.first(in: throughSection, from: open) { tag in
            guard tag.name.equalsIgnoringCase(name), !tag.isEmptyTag else { return false }
            depth += tag.isEndTag ? -1 : 1
            return depth < 0
        }
        return found?.offset
    }

    /// To quote `]]>`, a CDATA section is split in two, so the second part may close what the first has opened.
    private mutating func continuesQuotation(at open: Int, in field: TagLocation) -> Bool {
        let justBefore = text.slice(max(field.nameEnd, open - 16), open)
        guard justBefore.firstOffset(ofText: "]]>") != nil else { return false }
        if let known = quotesItem[field.offset] { return known }
        let firstItemTag = LooseTag.first(in: text.slice(0, open), from: field.nameEnd, where: \.isOfItem)
        quotesItem[field.offset] = firstItemTag != nil
        return firstItemTag != nil
    }

    /// The section must hold a tag of an item.
    private mutating func ending(of section: Markup, at open: Int) -> Ending {
        if let known = endings[section.end] { return known }
        let lastItemTag = LooseTag.last(in: text, before: section.end) { $0.isOfItem && $0.isAmongTags }
        let opening: StaticString =
            switch text[open + 1] {
            case "?": "<?"
            case _ where section.kind == .cdata: "<!["
            default: "<!--"
            }
        let tail = text.slice(lastItemTag?.offset ?? open, section.end)
        let next = LooseTag.first(in: text, from: section.end) { _ in true }
        let ending = Ending(
            isInsideItem: lastItemTag?.isEndTag == false,
            hasOwnOpening: tail.firstOffset(ofText: opening) != nil,
            isInsideField: next.map { $0.isEndTag && $0.name.isFreeTextName } ?? false)
        endings[section.end] = ending
        return ending
    }
}

extension Markup {
    /// What a runaway at `open` is read as: only its opening, so that what follows is ordinary content.
    func withoutContent(at open: Int) -> Markup {
        guard kind == .cdata else { return Markup(kind: .text, end: open + 1) }
        let contentStart = open + MarkupReader.cdataOpeningLength
        return Markup(kind: .cdata, contentEnd: contentStart, end: contentStart)
    }
}
