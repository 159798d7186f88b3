/// Says what a document is when it is not a feed.
enum Refusal {
    /// Media files can hold XML metadata, so they are ruled out before any root element is looked for.
    static func checkSignature(of bytes: ByteSpan, expecting expected: String = "a feed") throws {
        func startsWith(_ signature: UInt8...) -> Bool { bytes.buffer.starts(with: signature) }
        let kind: String? =
            if startsWith(0x1F, 0x8B) {
                "a gzip archive; unpack it first"
            } else if bytes.has("PK\u{3}\u{4}", at: 0) {
                "a zip archive; unpack it first"
            } else if ["ID3", "OggS", "fLaC", "RIFF"].contains(where: { bytes.has($0, at: 0) })
                || bytes.has("ftyp", at: 4)
            {
                "a media file"
            } else if startsWith(0xFF, 0xD8, 0xFF) || bytes.has("PNG\r\n", at: 1) || bytes.has("GIF8", at: 0) {
                "an image"
            } else if bytes.has("%PDF-", at: 0) {
                "a PDF document"
            } else if bytes.has("SQLite format 3", at: 0) {
                "a SQLite database"
            } else {
                nil
            }
        if let kind { throw FeedError(.wrongFormat, "this is not \(expected) but \(kind)") }
    }

    static func isBinary(_ text: ByteSpan) -> Bool {
        text.slice(0, 1024).buffer.count { $0 < 0x09 || (0x0E..<0x1B).contains($0) } > 2
    }

    /// The error for a text in which no feed's root element was found.
    static func error(for text: ByteSpan, firstElement: ByteSpan?) -> FeedError {
        if isBinary(text) { return FeedError(.wrongFormat, "this is binary data, not a feed") }
        guard let firstElement else { return FeedError(.wrongFormat, "this is text without any feed in it") }
        guard htmlElements.contains(firstElement.string.lowercased()) else {
            return FeedError(.wrongFormat, "this is an XML document whose root is \(firstElement.quoted), not a feed")
        }
        var error = FeedError(.wrongFormat, "this is an HTML page, not a feed")
        error.pageLinks = PageLinks(in: text)
        error.linkedFeed = error.pageLinks?.declared.first.map { String($0.prefix(500)) }
        return error
    }

    private static let htmlElements: Set = [
        "html", "head", "body", "meta", "title", "script", "div", "p", "br", "h1", "b",
    ]
}
