import Foundation

/// Reads the elements of an RSS channel or an Atom feed, other than its items.
struct ChannelReader {
    var feed = PodcastFeed(title: "")
    private let fields: FieldReader
    private var details = ChannelDetails()
    private var shared: SharedTagReader
    private var googlePlayCategories: [FeedCategory] = []
    private var googlePlayOwner: String?

    init(fields: FieldReader) {
        self.fields = fields
        shared = SharedTagReader(fields: fields)
    }

    mutating func read(_ element: Element) {
        switch element.tag {
        case .language, .dcLanguage: feed.language.fill(element.plainText)
        case .copyright, .dcRights, .mediaCopyright: feed.copyright.fill(element.plainText)
        case .atomRights, .atomCopyright: feed.copyright.fill(element.atomPlainText)
        case .atomSubtitle, .atomTagline:
            shared.subtitle.offer(element.atomPlainText, rank: 1)
            let notes = shared.notes(in: element)
            shared.description.offer(notes, rank: 2)
        case .atomLink: readAtomLink(element)
        case .iTunesOwner: feed.owner.fill(Self.owner(element))
        case .googlePlayOwner, .googlePlayEmail: googlePlayOwner.fill(element.plainText)
        case .iTunesCategory: feed.iTunesCategories.appendIfPresent(fields.category(element))
        case .googlePlayCategory: googlePlayCategories.appendIfPresent(fields.category(element))
        case .iTunesType: feed.showType.fill(element.text.keyword.map(ShowType.init))
        case .iTunesComplete: feed.isFinished.fill(fields.flag(element.text))
        case .iTunesNewFeedURL, .googlePlayNewFeedURL: feed.newFeedURL.fill(fields.url(element.text))
        case .image: readImage(element)
        default: readDetail(element)
        }
        // Later elements resolve their relative URLs against these links.
        if element.tag == .link || element.tag == .atomLink {
            feed.link = shared.link.value?.url
            fields.documentBase = feed.baseURL
        }
    }

    mutating func finish() -> PodcastFeed {
        feed.title = shared.title.value ?? ""
        feed.description = shared.description.value?.text
        details.descriptionDeclaration = shared.description.value?.declaration
        feed.channel = details
        feed.iTunesSummary = shared.iTunesSummary
        feed.subtitle = shared.subtitle.value
        feed.author = shared.author.value
        feed.guid = shared.guid.value
        feed.link = shared.link.value?.url
        feed.iTunesImageURL = shared.bestArtwork()?.url
        feed.isExplicit = shared.isExplicit.value
        feed.isBlocked = shared.isBlocked.value
        feed.publishedAt = shared.publishedAt.value
        feed.updatedAt = shared.updatedAt.value
        feed.keywords = shared.keywords.value ?? []
        feed.categories = shared.categories
        feed.media = shared.media
        feed.podcasting = shared.podcasting?.tags ?? PodcastingTags()
        feed.unknownElements = shared.unknownElements
        feed.owner.fill(googlePlayOwner.map { Contact(email: $0) })
        if feed.iTunesCategories.isEmpty { feed.iTunesCategories = googlePlayCategories }
        return feed
    }

    /// Some publishers write just a name, with no child elements.
    private static func owner(_ element: Element) -> Contact? {
        let name = element.child(.iTunesName)?.plainText
        let email = element.child(.iTunesEmail)?.plainText
        if name != nil || email != nil { return Contact(name: name, email: email) }
        return element.personName.map { Contact(name: $0) }
    }

    private mutating func readAtomLink(_ link: Element) {
        switch link.relation {
        case "self": feed.selfURL.fill(fields.url(link.address))
        case "next": feed.nextPageURL.fill(fields.url(link.address))
        case "hub": details.hubURLs.appendIfPresent(fields.url(link.address))
        default: shared.read(link)
        }
    }

    private mutating func readImage(_ element: Element) {
        guard let url = fields.url(element.address) else { return }
        var image = ChannelDetails.Image(url: url)
        image.title = element.child(.title)?.plainText
        image.link = element.child(.link).flatMap { fields.url($0.text) }
        image.description = element.child(.description)?.plainText
        image.width = element.child(.width).flatMap { fields.integer($0.text) }
        image.height = element.child(.height).flatMap { fields.integer($0.text) }
        shared.artwork.offer(LazyURL(url), from: .image, width: image.width, height: image.height)
        // RSS 1.0 first points at its image, and describes it after the channel.
        if details.image?.title == nil { details.image = image }
    }

    /// Reads the rarely used elements that make up ``ChannelDetails``, and passes on any other.
    private mutating func readDetail(_ element: Element) {
        switch element.tag {
        case .generator, .atomGenerator: details.generator.fill(element.plainText)
        case .managingEditor: details.managingEditor.fill(element.personName)
        case .webMaster: details.webMaster.fill(element.personName)
        case .docs: details.docsURL.fill(fields.url(element.text))
        case .rating: details.rating.fill(element.plainText)
        case .ttl: details.timeToLiveMinutes.fill(fields.integer(element.text))
        case .skipHours: details.skipHours += element.children.compactMap { [fields] in fields.integer($0.text) }
        case .skipDays: details.skipDays += element.children.compactMap(\.plainText)
        case .cloud:
            guard var cloud = element.string("domain").map(ChannelDetails.Cloud.init) else { return }
            cloud.port = fields.integer(element["port"])
            cloud.path = element.string("path")
            cloud.registerProcedure = element.string("registerProcedure")
            cloud.protocolName = element.string("protocol")
            details.cloud.fill(cloud)
        case .textInput where element.hasChildren:
            var input = ChannelDetails.TextInput()
            input.title = element.child(.title)?.plainText
            input.description = element.child(.description)?.plainText
            input.name = element.child(.name)?.plainText
            input.link = element.child(.link).flatMap { fields.url($0.text) }
            details.textInput.fill(input)
        default: shared.read(element)
        }
    }
}
