/// Finds the items that follow the end tag of a feed's root, whether they were appended or are in a second document.
///
/// All else that follows is passed over, so the show is described by the first document.
struct AppendedItems {
    /// Whether something was passed over that an item may need, or that may be what is left of one.
    private(set) var mayLackItems = false
    /// Whether a further document's root is open.
    var isInsideDocument = false

    private let rootName: ByteSpan
    private let rootTag: ByteSpan

    /// - Parameter rootTag: The whole start tag of the first document's root.
    init(rootTag: ByteSpan) {
        self.rootTag = rootTag
        rootName = rootTag.slice(1, rootTag.endOfName(from: 1))
    }

    /// The offset of the next item's start tag, if there is one.
    mutating func nextItem(from start: Int, reader: inout MarkupReader) -> Int? {
        let text = reader.text
        var position = start
        while let offset = text.firstOffset(of: "<", from: position) {
            guard var markup = try? reader.read(at: offset), markup.kind != .cutOff else {
                mayLackItems = true
                return nil
            }
            switch markup.kind {
            case .startTag:
                let name = text.slice(offset + 1, markup.nameEnd)
                if name.isItemName { return offset }
                passStartTag(text.slice(offset, markup.end), named: name)
            case .endTag:
                let name = text.slice(offset + 2, markup.nameEnd)
                if name.isItemName { mayLackItems = true }
                if name.isRootName { isInsideDocument = false }
            case .cdata, .ignorable:
                if reader.runaways.judge(markup, at: offset, in: nil) == .runaway {
                    markup = markup.withoutContent(at: offset)
                }
            case .emptyTag, .text, .cutOff:
                break
            }
            position = markup.end
        }
        return nil
    }

    /// The items are read as the first document's, which goes wrong if theirs has another format or base.
    private mutating func passStartTag(_ tag: ByteSpan, named name: ByteSpan) {
        guard name.isRootName || name.isContainerName else { return }
        if name.isRootName {
            isInsideDocument = true
            if !name.equalsIgnoringCase(rootName) { mayLackItems = true }
        }
        if tag.firstOffset(ofText: "xml:base") != nil, !tag.equals(rootTag) { mayLackItems = true }
    }
}
