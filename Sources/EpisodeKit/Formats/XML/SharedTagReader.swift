import Foundation

/// Reads the elements that mean the same on a channel and on an item, and ranks those that compete for one property.
struct SharedTagReader {
    let fields: FieldReader
    var title = Preferred<String>()
    var description = Preferred<DeclaredNotes>()
    var author = Preferred<String>()
    var link = Preferred<LazyURL>()
    var guid = Preferred<String>()
    var artwork = Artwork()
    var isExplicit = Preferred<Bool>()
    var isBlocked = Preferred<Bool>()
    var publishedAt = Preferred<Date>()
    var updatedAt = Preferred<Date>()
    var keywords = Preferred<[String]>()
    var subtitle = Preferred<String>()
    var iTunesSummary: String?
    var categories: [FeedCategory] = []
    var media = MediaTags()
    var podcasting: PodcastingReader?
    var unknownElements: [UnknownElement] = []

    /// Publishers put the same notes in up to three elements, which then share one string. That saves 3% of the
    /// time, and the memory of the copies.
    private var lastNotes: String?

    init(fields: FieldReader) { self.fields = fields }

    mutating func read(_ element: Element, depth: Int = 0) {
        switch element.tag {
        case .title where element.textType == .plain: title.offer(PlainText.singleLine(element.text), rank: 0)
        case .title: title.offer(element.plainText, rank: 0)
        case .atomTitle: title.offer(element.atomPlainText, rank: 1)
        case .iTunesTitle: title.offer(element.plainText, rank: 2)
        case .dcTitle: title.offer(element.plainText, rank: 3)
        case .mediaTitle: title.offer(element.plainText, rank: 4)

        case .description: offerDescription(element, rank: 0)
        case .iTunesSummary:
            guard iTunesSummary == nil, let summary = notes(in: element) else { return }
            iTunesSummary = summary.text
            description.offer(summary, rank: 1)
        case .atomSummary: offerDescription(element, rank: 2)
        case .mediaDescription: offerDescription(element, rank: 3)
        case .googlePlayDescription: offerDescription(element, rank: 4)
        case .dcDescription: offerDescription(element, rank: 5)
        case .iTunesSubtitle: subtitle.offer(element.plainText, rank: 0)

        case .iTunesAuthor: author.offer(element.personName, rank: 0)
        case .dcCreator, .dcAuthor: author.offer(element.personName, rank: 1)
        case .atomAuthor: author.offer(element.personName, rank: 2)
        case .author: author.offer(element.personName, rank: 3)
        case .googlePlayAuthor: author.offer(element.personName, rank: 4)
        case .mediaCredit where element["role"].isEmpty || element["role"].equalsIgnoringCase("author"):
            author.offer(element.plainText, rank: 5)

        case .link: link.offer(fields.address(element.text.isEmpty ? element["href"] : element.text), rank: 0)
        case .atomLink where element.relation == nil || element.relation == "alternate":
            let isPage = element["type"].isEmpty || element["type"].firstOffset(ofText: "html") != nil
            link.offer(fields.address(element.address), rank: isPage ? 1 : 2)
        case .atomLink where element.relation == "payment": podcastingReader().readPaymentLink(element)
        case .mediaPlayer: link.offer(fields.address(element.address), rank: 3)

        case .atomID: guid.offer(element.text.nonEmptyString, rank: 1)
        case .dcIdentifier: guid.offer(element.text.nonEmptyString, rank: 3)

        case .pubDate: publishedAt.offer(fields.date(element.text), rank: 0)
        case .atomPublished, .atomIssued: publishedAt.offer(fields.date(element.text), rank: 1)
        case .dcDate, .dcIssued: publishedAt.offer(fields.date(element.text), rank: 2)
        case .atomCreated, .dcCreated: publishedAt.offer(fields.date(element.text), rank: 3)
        case .lastBuildDate: updatedAt.offer(fields.date(element.text), rank: 0)
        case .atomUpdated, .atomModified, .dcModified: updatedAt.offer(fields.date(element.text), rank: 1)

        case .iTunesImage where artwork.iTunesImage == nil:
            let address = element.address
            if !Artwork.isMedia(address) { artwork.iTunesImage = fields.address(address) }
        case .iTunesImage: break
        case .iTunesLink where element.relation == "image": offerImage(element, from: .image)
        case .iTunesLink where element.relation == nil: link.offer(fields.address(element.address), rank: 4)
        case .image, .atomLogo: offerImage(element, from: .image)
        case .googlePlayImage: offerImage(element, from: .googlePlay)
        case .atomIcon: offerImage(element, from: .icon)

        case .iTunesExplicit: isExplicit.offer(fields.flag(element.text), rank: 0)
        case .googlePlayExplicit: isExplicit.offer(fields.flag(element.text), rank: 1)
        case .mediaRating where element.text.equalsIgnoringCase("adult") || element.text.equalsIgnoringCase("nonadult"):
            isExplicit.offer(element.text.equalsIgnoringCase("adult"), rank: 2)
        case .iTunesBlock: isBlocked.offer(fields.flag(element.text), rank: 0)
        case .googlePlayBlock: isBlocked.offer(fields.flag(element.text), rank: 1)

        case .iTunesKeywords where !element.text.isEmpty: keywords.offer(PlainText.list(element.text), rank: 0)
        case .mediaKeywords where !element.text.isEmpty: keywords.offer(PlainText.list(element.text), rank: 1)
        case .iTunesKeywords, .mediaKeywords: break
        case .category, .atomCategory, .dcSubject, .mediaCategory:
            categories.appendIfPresent(fields.category(element))

        case .mediaContent, .mediaGroup:
            if element.tag == .mediaContent, let content = mediaContent(element) {
                media.contents.append(content)
                if element.child(.mediaCategory)?.text.equalsIgnoringCase("author") == true {
                    artwork.authorPortrait = content.address
                }
                // The title of an author's portrait is their name, and no title of the item.
                if element.hasChildren, artwork.isAvatar(content.address) { return }
            }
            // A group holds contents, and either may hold a title, a thumbnail and so on.
            for child in element.children where depth < 2 {
                fields.reading(child) { read(child, depth: depth + 1) }
            }
        case .mediaThumbnail:
            guard let url = fields.url(element.address) else { return }
            media.thumbnails.append(
                MediaTags.Thumbnail(
                    url: url, width: fields.integer(element["width"]), height: fields.integer(element["height"])))

        case _ where element.namespace == .podcast:
            if !podcastingReader().read(element) { fields.keep(element, in: &unknownElements) }
        default: fields.keep(element, in: &unknownElements)
        }
    }

    /// - Parameter enclosures: An item's, among which may be an image.
    mutating func bestArtwork(enclosures: [Enclosure] = []) -> LazyURL? {
        if let image = artwork.iTunesImage.take() { return image }
        if !media.thumbnails.isEmpty || !media.contents.isEmpty { artwork.offer(media) }
        if let images = podcasting?.tags.images { artwork.offer(images) }
        artwork.offer(enclosures)
        return artwork.best
    }

    mutating func notes(in element: Element) -> DeclaredNotes? {
        let isOrdinary = element.namespace != .atom && element.namespace != .media && !element.hasChildren
        guard let text = isOrdinary ? sharedNotes(element.text) : fields.notes(in: element) else { return nil }
        if isOrdinary, fields.xmlBase == nil { return DeclaredNotes(text: text) }
        return DeclaredNotes(text: text, declaration: fields.declaration(for: text, in: element))
    }

    private mutating func sharedNotes(_ text: ByteSpan) -> String? {
        guard !text.isEmpty else { return nil }
        if let lastNotes, lastNotes.withByteSpan(text.equals) { return lastNotes }
        lastNotes = fields.notes(text)
        return lastNotes
    }

    private mutating func offerImage(_ element: Element, from source: Artwork.Source) {
        if artwork.iTunesImage == nil { artwork.offer(fields.address(element.address), from: source) }
    }

    private mutating func podcastingReader() -> PodcastingReader {
        let reader = podcasting ?? PodcastingReader(fields: fields)
        podcasting = reader
        return reader
    }

    private mutating func offerDescription(_ element: Element, rank: Int) {
        guard description.wouldTake(rank: rank) else { return }
        let notes = notes(in: element)
        description.offer(notes, rank: rank)
    }

    private func mediaContent(_ element: Element) -> MediaTags.Content? {
        guard let address = fields.address(element["url"]) else { return nil }
        var content = MediaTags.Content(address: address)
        content.type = element.string("type")
        content.medium = element["medium"].keyword
        content.length = fields.length(element["fileSize"])
        content.duration = fields.duration(element["duration"])
        content.kilobitsPerSecond = fields.decimal(element["bitrate"])
        content.width = fields.integer(element["width"])
        content.height = fields.integer(element["height"])
        content.language = element.string("lang")
        content.isDefault = fields.flag(element["isDefault"])
        content.expression = element["expression"].keyword
        return content
    }
}
