import Foundation

// This is written out because JSON also names the media to play, which an episode does not store.
// `TolerantDecodingTests` checks that no property is missing here.
extension PodcastEpisode: Codable {
    enum CodingKeys: String, CodingKey, CaseIterable {
        case id, title, iTunesTitle, guid, isGUIDPermalink, link, publishedAt, updatedAt
        case description, contentEncoded, iTunesSummary, subtitle, author, iTunesImageURL
        case enclosures, isExplicit, isBlocked, season, episodeNumber, episodeType
        case keywords, categories, chapters, media, unknownElements, details, podcasting
        case durationSeconds, iTunesDuration, enclosureURL, enclosureLength, enclosureType
    }

    /// Decodes an episode of `episodes parse --json`. Only `id` and `title` are required.
    /// - Throws: `DecodingError` if a required key is missing, or a value has the wrong type.
    public init(from decoder: any Decoder) throws {
        self.init()
        let container = try decoder.container(keyedBy: CodingKeys.self)
        id = try container.decode(EpisodeID.self, forKey: .id)
        title = try container.decode(String.self, forKey: .title)
        iTunesTitle = try container.decodeIfPresent(String.self, forKey: .iTunesTitle)
        guid = try container.decodeIfPresent(String.self, forKey: .guid)
        isGUIDPermalink = try container.decodeIfPresent(Bool.self, forKey: .isGUIDPermalink)
        linkAddress = try container.decodeIfPresent(LazyURL.self, forKey: .link)
        publishedAt = try container.decodeIfPresent(Date.self, forKey: .publishedAt)
        updatedAt = try container.decodeIfPresent(Date.self, forKey: .updatedAt)
        description = try container.decodeIfPresent(String.self, forKey: .description)
        contentEncoded = try container.decodeIfPresent(String.self, forKey: .contentEncoded)
        iTunesSummary = try container.decodeIfPresent(String.self, forKey: .iTunesSummary)
        subtitle = try container.decodeIfPresent(String.self, forKey: .subtitle)
        author = try container.decodeIfPresent(String.self, forKey: .author)
        imageAddress = try container.decodeIfPresent(LazyURL.self, forKey: .iTunesImageURL)
        enclosures = try container.decode([Enclosure].self, forKey: .enclosures)
        isExplicit = try container.decodeIfPresent(Bool.self, forKey: .isExplicit)
        isBlocked = try container.decodeIfPresent(Bool.self, forKey: .isBlocked)
        season = try container.decodeIfPresent(Int.self, forKey: .season)
        episodeNumber = try container.decodeIfPresent(Int.self, forKey: .episodeNumber)
        episodeType = try container.decodeIfPresent(EpisodeType.self, forKey: .episodeType)
        keywords = try container.decode([String].self, forKey: .keywords)
        categories = try container.decode([FeedCategory].self, forKey: .categories)
        chapters = try container.decode([Chapter].self, forKey: .chapters)
        media = try container.decode(MediaTags.self, forKey: .media)
        unknownElements = try container.decode([UnknownElement].self, forKey: .unknownElements)
        boxedDetails = try container.decode(Boxed<ItemDetails>.self, forKey: .details)
        boxedPodcasting = try container.decode(Boxed<PodcastingTags>.self, forKey: .podcasting)

        runningTime = RunningTime(
            seconds: try container.decodeIfPresent(Double.self, forKey: .durationSeconds),
            text: try container.decodeIfPresent(String.self, forKey: .iTunesDuration))
        if let address = try container.decodeIfPresent(LazyURL.self, forKey: .enclosureURL) {
            let length = try container.decodeIfPresent(Int64.self, forKey: .enclosureLength)
            let type = try container.decodeIfPresent(String.self, forKey: .enclosureType)
            restoreMainEnclosure(Enclosure(address: address, length: length, type: type))
        }
    }

    /// Encodes a key for each property that is neither nil nor empty.
    public func encode(to encoder: any Encoder) throws {
        var container = encoder.container(keyedBy: CodingKeys.self)
        try container.encode(id, forKey: .id)
        try container.encode(title, forKey: .title)
        try container.encodeIfPresent(iTunesTitle, forKey: .iTunesTitle)
        try container.encodeIfPresent(guid, forKey: .guid)
        try container.encodeIfPresent(isGUIDPermalink, forKey: .isGUIDPermalink)
        try container.encodeIfPresent(linkAddress, forKey: .link)
        try container.encodeIfPresent(publishedAt, forKey: .publishedAt)
        try container.encodeIfPresent(updatedAt, forKey: .updatedAt)
        try container.encodeIfPresent(description, forKey: .description)
        try container.encodeIfPresent(contentEncoded, forKey: .contentEncoded)
        try container.encodeIfPresent(iTunesSummary, forKey: .iTunesSummary)
        try container.encodeIfPresent(subtitle, forKey: .subtitle)
        try container.encodeIfPresent(author, forKey: .author)
        try container.encodeIfPresent(imageAddress, forKey: .iTunesImageURL)
        try container.encode(enclosures, forKey: .enclosures)
        try container.encodeIfPresent(isExplicit, forKey: .isExplicit)
        try container.encodeIfPresent(isBlocked, forKey: .isBlocked)
        try container.encodeIfPresent(season, forKey: .season)
        try container.encodeIfPresent(episodeNumber, forKey: .episodeNumber)
        try container.encodeIfPresent(episodeType, forKey: .episodeType)
        try container.encode(keywords, forKey: .keywords)
        try container.encode(categories, forKey: .categories)
        try container.encode(chapters, forKey: .chapters)
        try container.encode(media, forKey: .media)
        try container.encode(unknownElements, forKey: .unknownElements)
        try container.encode(boxedDetails, forKey: .details)
        try container.encode(boxedPodcasting, forKey: .podcasting)

        try container.encodeIfPresent(duration, forKey: .durationSeconds)
        try container.encodeIfPresent(iTunesDuration, forKey: .iTunesDuration)
        if let enclosure = mainEnclosure {
            try container.encode(enclosure.address, forKey: .enclosureURL)
            try container.encodeIfPresent(enclosure.length, forKey: .enclosureLength)
            try container.encodeIfPresent(enclosure.type, forKey: .enclosureType)
        }
    }
}
