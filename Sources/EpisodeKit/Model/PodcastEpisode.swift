import Foundation

/// One item of a feed. A value that the item does not give, or that cannot be read, is nil or empty.
public struct PodcastEpisode: Sendable, Hashable, Identifiable, Codable {
    /// Unique within its feed, and stable across parses.
    public var id: EpisodeID
    /// Plain text on one line; empty when the item has no title.
    public var title: String
    /// The title without its season or episode number.
    public var iTunesTitle: String?
    /// The publisher's identifier. Real feeds omit and repeat these, so prefer ``id``.
    public var guid: String?
    /// Whether the item says that its ``guid`` is a web address.
    public var isGUIDPermalink: Bool?
    /// The episode's web page.
    public var link: URL?
    /// When the episode came out.
    public var publishedAt: Date?
    /// When the episode last changed.
    public var updatedAt: Date?
    /// `<description>`, else `itunes:summary`, with its HTML. For display, use ``notes``.
    public var description: String?
    /// The full notes, with their HTML.
    public var contentEncoded: String?
    /// `itunes:summary`, with its HTML.
    public var iTunesSummary: String?
    /// A line to show under the title.
    public var subtitle: String?
    /// Who made the episode.
    public var author: String?
    /// The text of `itunes:duration`, trimmed.
    public var iTunesDuration: String? { didSet { lastEdits.setDurationText = true } }
    /// The length in seconds.
    public var duration: TimeInterval? { didSet { lastEdits.setDurationText = false } }
    /// The episode's own image: `itunes:image`, else Media RSS, Google Play, `podcast:image` or an enclosed image.
    public var iTunesImageURL: URL?
    /// The media to play: the first playable enclosure, else playable Media RSS content, else the first enclosure.
    public var enclosureURL: URL? { didSet { lastEdits.setEnclosures = false } }
    /// The size in bytes of the media at ``enclosureURL``.
    public var enclosureLength: Int64? { didSet { lastEdits.setEnclosures = false } }
    /// The MIME type of the media at ``enclosureURL``.
    public var enclosureType: String? { didSet { lastEdits.setEnclosures = false } }
    /// Every enclosure, playable or not.
    public var enclosures: [Enclosure] = [] { didSet { lastEdits.setEnclosures = true } }
    /// Whether the episode has explicit content.
    public var isExplicit: Bool?
    /// Whether the episode asks to be left out of directories.
    public var isBlocked: Bool?
    /// The season's number.
    public var season: Int?
    /// The episode's number within its season or show.
    public var episodeNumber: Int?
    /// Full episode, trailer or bonus.
    public var episodeType: EpisodeType?
    /// Search keywords.
    public var keywords: [String] = []
    /// Free-form categories.
    public var categories: [FeedCategory] = []
    /// Chapters written into the feed. See also ``ShowNotes/chapters`` and ``PodcastingTags/chaptersFile``.
    public var chapters: [Chapter] = []
    /// Media RSS content and thumbnails.
    public var media: MediaTags = MediaTags()
    /// Elements that no property covers. Empty unless ``FeedParser/keepsUnknownElements`` is set.
    public var unknownElements: [UnknownElement] = []

    private(set) var lastEdits = LastEdits()
    private var boxedDetails = Boxed<ItemDetails>()
    private var boxedPodcasting = Boxed<PodcastingTags>()

    /// Values that few items have.
    public var details: ItemDetails {
        get { boxedDetails.value }
        set { boxedDetails.value = newValue }
    }

    /// The item's own Podcasting 2.0 tags. ``PodcastFeed/podcasting(for:)`` adds those that it inherits.
    public var podcasting: PodcastingTags {
        get { boxedPodcasting.value }
        set { boxedPodcasting.value = newValue }
    }

    /// An episode that comes from no feed, as for a preview or a test.
    ///
    /// Without an `id`, one is derived from the title, guid, date and media address, and is the same in every run.
    public init(
        id: EpisodeID? = nil, title: String, guid: String? = nil, publishedAt: Date? = nil,
        duration: TimeInterval? = nil, enclosureURL: URL? = nil, iTunesImageURL: URL? = nil
    ) {
        self.id = id ?? .unassigned
        self.title = title
        self.guid = guid
        self.publishedAt = publishedAt
        self.duration = duration
        self.enclosureURL = enclosureURL
        self.iTunesImageURL = iTunesImageURL
        if id == nil { self.id = EpisodeID(hash: detailedIdentityHash) }
    }

    /// An empty episode, for a feed reader to fill in.
    init() {
        id = .unassigned
        title = ""
    }

    /// The richest of the notes fields, ready for display.
    public var notes: ShowNotes? { ShowNotes.richest(of: notesFields) }

    /// Each of the fields that hold notes.
    package var notesFields: [ShowNotes] {
        let fields = [
            ShowNotes(field: contentEncoded, declared: details.contentDeclaration, link: link),
            ShowNotes(field: description, declared: details.descriptionDeclaration, link: link),
            ShowNotes(field: iTunesSummary, link: link),
            ShowNotes(field: subtitle, link: link),
        ]
        return fields.compactMap { $0 }
    }

    /// Whether there is media at ``enclosureURL``, as opposed to nothing, an image or a document. A file of which
    /// the feed tells nothing is taken for media.
    public var isPlayable: Bool {
        guard let enclosureURL else { return false }
        return ![.image, .document].contains(MediaKind(type: enclosureType, url: enclosureURL))
    }

    /// Whether the episode is to be watched rather than heard.
    public var isVideo: Bool {
        details.youTubeVideoID != nil || MediaKind(type: enclosureType, url: enclosureURL) == .video
    }

    /// A stored property that is not listed here is not saved; `TolerantDecodingTests` checks that none is missing.
    enum CodingKeys: String, CodingKey, CaseIterable {
        case id, title, iTunesTitle, guid, isGUIDPermalink, link, publishedAt, updatedAt
        case description, contentEncoded, iTunesSummary, subtitle, author, iTunesDuration, iTunesImageURL
        case enclosureURL, enclosureLength, enclosureType, enclosures, isExplicit, isBlocked
        case season, episodeNumber, episodeType, keywords, categories, chapters, media, unknownElements
        case duration = "durationSeconds"
        case boxedDetails = "details"
        case boxedPodcasting = "podcasting"
    }
}
