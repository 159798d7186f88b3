import EpisodeBase

/// Says what a document is when it is not a feed.
enum Refusal {
    /// Media files can hold XML metadata, so they are ruled out before any root element is looked for.
    static func checkSignature(of bytes: ByteSpan, expecting expected: String = "a feed") throws {
        guard let format = FileFormat(of: bytes.buffer) else { return }
        let kind =
            switch format {
            case .gzip: "a gzip archive; unpack it first"
            case .zip: "a zip archive; unpack it first"
            case .media: "a media file"
            case .image: "an image"
            case .pdf: "a PDF document"
            case .sqlite: "a SQLite database"
            }
        throw FeedError(.wrongFormat, "this is not \(expected) but \(kind)")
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
