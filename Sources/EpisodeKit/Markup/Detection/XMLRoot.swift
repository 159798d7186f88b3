/// The root element of a feed, an OPML file or a transcript.
struct XMLRoot {
    enum Format {
        case rss, rdf, atom, opml, transcript

        var isFeed: Bool { self != .opml && self != .transcript }
    }

    let format: Format
    /// The offset of the start tag.
    let offset: Int

    init(format: Format, offset: Int) {
        self.format = format
        self.offset = offset
    }

    /// The prolog is passed over and never reaches libxml2, so no entity that it declares can be expanded.
    init(findingIn text: ByteSpan, log: inout DiagnosticLog) throws {
        var reader = MarkupReader(text, attributeLimit: 1024)
        var position = 0
        var firstJunk: Int?
        var firstElement: ByteSpan?
        var followsDeclaration = false
        while true {
            let next = text.skippingSpace(from: position)
            guard let open = text.firstOffset(of: "<", from: next) else { break }
            if open > next { firstJunk = firstJunk ?? next }
            if text.hasIgnoringCase("<!DOCTYPE", at: open) {
                position = Self.endOfDoctype(in: text, at: open)
                if text.hasIgnoringCase("html", at: text.skippingSpace(from: open + "<!DOCTYPE".count)) {
                    firstElement = firstElement ?? ByteSpan("html")
                }
                continue
            }
            let markup = try reader.read(at: open)
            position = markup.end
            switch markup.kind {
            case .ignorable:
                guard text.hasIgnoringCase("<?xml", at: open), text[open + 5].isSpace else { continue }
                followsDeclaration = true
                if open > 0 { firstJunk = firstJunk ?? 0 }
            case .startTag, .emptyTag:
                let name = text.slice(open + 1, markup.nameEnd)
                let isExpected = firstElement == nil || followsDeclaration
                if let format = Self.format(named: name), isExpected || Self.isConvincing(format, text.slice(open)) {
                    if let firstJunk { log.add(.junk, at: firstJunk, "what stands before the document was skipped") }
                    self.format = format
                    offset = open
                    return
                }
                firstElement = firstElement ?? name
                followsDeclaration = false
                firstJunk = firstJunk ?? open
            case .cutOff where firstElement == nil && firstJunk == nil:
                throw FeedError(.malformed, "the document ends before its first element")
            default:
                firstJunk = firstJunk ?? open
            }
        }
        throw Refusal.error(for: text, firstElement: firstElement)
    }

    private static func format(named name: ByteSpan) -> Format? {
        let local = name.localName
        if local.equalsIgnoringCase("rss") || name.equalsIgnoringCase("channel") { return .rss }
        if local.equalsIgnoringCase("feed") { return .atom }
        if local.equalsIgnoringCase("rdf") { return .rdf }
        if local.equalsIgnoringCase("opml") { return .opml }
        return nil
    }

    /// Inside some other document, a name alone is not enough to call it a feed.
    private static func isConvincing(_ format: Format, _ rest: ByteSpan) -> Bool {
        let head = rest.slice(0, 4096)
        switch format {
        case .rss: return head.firstOffset(ofText: "<channel", from: 1) != nil
        case .rdf: return head.firstOffset(ofText: "purl.org/rss") != nil
        case .atom: return head.firstOffset(ofText: "w3.org/2005/Atom") != nil
        case .opml: return head.firstOffset(ofText: "<outline") != nil
        case .transcript: return false
        }
    }

    private static func endOfDoctype(in text: ByteSpan, at start: Int) -> Int {
        var position = start + 2
        var isInSubset = false
        while position < text.count {
            let byte = text[position]
            if byte.isQuote {
                position = text.firstOffset(of: Unicode.Scalar(byte), from: position + 1) ?? position
            } else if text.has("<!--", at: position) {
                position = (text.firstOffset(ofText: "-->", from: position + 4) ?? text.count) + 2
            } else if byte == "[" || byte == "]" {
                isInSubset = byte == "["
            } else if byte == ">", !isInSubset {
                return position + 1
            }
            position += 1
        }
        return text.count
    }
}
