extension ByteSpan {
    /// A qualified name without its prefix.
    var localName: ByteSpan { firstOffset(of: ":").map { slice($0 + 1) } ?? self }

    /// Where the name that starts at `start` ends; `start` itself if none does. It has at most one colon, and only
    /// characters that libxml2 accepts.
    func endOfName(from start: Int) -> Int {
        let prefixEnd = endOfNamePart(from: start)
        guard prefixEnd > start, self[prefixEnd] == ":" else { return prefixEnd }
        let end = endOfNamePart(from: prefixEnd + 1)
        return end > prefixEnd + 1 ? end : prefixEnd
    }

    /// libxml2 refuses very long names.
    private static var longestNamePart: Int { 500 }

    /// A prefix, or a local name.
    private func endOfNamePart(from start: Int) -> Int {
        let lead = self[start]
        guard lead.isLetter || lead == "_" || lead >= 0x80 else { return start }
        let window = slice(0, start + Self.longestNamePart)
        let end = window.nextSpecialInName(from: start)
        return window[end] >= 0x80 ? endOfNonASCIINamePart(from: start) : end
    }

    /// https://www.w3.org/TR/xml/#NT-NameChar
    private func endOfNonASCIINamePart(from start: Int) -> Int {
        var end = start
        var scalars = slice(start).buffer.makeIterator()
        var decoder = UTF8()
        while end - start < Self.longestNamePart, case .scalarValue(let scalar) = decoder.decode(&scalars) {
            switch scalar.value {
            case 0x41...0x5A, 0x5F, 0x61...0x7A, 0xC0...0xD6, 0xD8...0xF6, 0xF8...0x2FF, 0x370...0x37D, 0x37F...0x1FFF,
                0x200C...0x200D, 0x2070...0x218F, 0x2C00...0x2FEF, 0x3001...0xD7FF, 0xF900...0xFDCF, 0xFDF0...0xFFFD,
                0x10000...0xEFFFF:
                break
            case 0x2D, 0x2E, 0x30...0x39, 0xB7, 0x300...0x36F, 0x203F...0x2040:
                // Digits and the like cannot start a name.
                if end == start { return end }
            default:
                return end
            }
            end += UTF8.width(scalar)
        }
        return end
    }

    // The repairer runs before namespaces are resolved, so it knows elements only by how they are usually written.

    /// Whether this is the name of an item, an Atom entry or a live item.
    var isItemName: Bool {
        equalsIgnoringCase("item") || equalsIgnoringCase("entry") || equalsIgnoringCase("atom:entry")
            || equalsIgnoringCase("podcast:liveitem")
    }

    /// Whether this is the name of the root of an RSS, Atom or RDF feed.
    var isRootName: Bool {
        let local = localName
        return local.equalsIgnoringCase("rss") || local.equalsIgnoringCase("feed") || local.equalsIgnoringCase("rdf")
    }

    /// Whether this is the name of an RSS channel, or of the head or body of an OPML file.
    var isContainerName: Bool {
        localName.equalsIgnoringCase("channel") || equalsIgnoringCase("body") || equalsIgnoringCase("head")
    }

    /// Whether this is the name of an element that holds free text, in which any tags are HTML.
    var isFreeTextName: Bool {
        let withAnyPrefix: [StaticString] = [
            "description", "encoded", "summary", "title", "subtitle", "copyright", "keywords",
        ]
        let exact: [StaticString] = ["content", "itunes:author", "dc:creator"]
        return withAnyPrefix.contains(where: localName.equalsIgnoringCase) || exact.contains(where: equalsIgnoringCase)
    }
}
