import Foundation

extension OPMLDocument {
    /// Makes a list of those feeds that give their own web address.
    public init(title: String? = nil, feeds: [PodcastFeed]) {
        self.init(
            title: title,
            outlines: feeds.filter { $0.selfURL?.isWebAddress == true }.map {
                Outline(title: $0.title, feedURL: $0.selfURL, link: $0.link)
            })
    }

    /// The list as OPML 2.0.
    public func data() -> Data {
        let xml = XMLWriter()
        xml.element("opml", ["version": "2.0"]) {
            xml.element("head") { xml.leaf("title", Line(title)) }
            xml.element("body") { Self.write(outlines, to: xml) }
        }
        return xml.data
    }

    /// Writes the list to a file. The file is replaced whole or not at all.
    public func write(to fileURL: URL) throws { try OutputFile.write(data(), to: fileURL) }

    private static func write(_ outlines: [Outline], to xml: XMLWriter) {
        for outline in outlines {
            xml.element(
                "outline",
                [
                    "type": outline.feedURL == nil ? nil : "rss", "text": Line(outline.title),
                    "title": Line(outline.title),
                    "xmlUrl": outline.feedURL, "htmlUrl": outline.link,
                ],
                children: outline.children.isEmpty ? nil : { write(outline.children, to: xml) })
        }
    }
}
