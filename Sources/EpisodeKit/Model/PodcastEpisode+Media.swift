// Which of an item's files is the episode.
extension PodcastEpisode {
    /// The first playable enclosure, else playable Media RSS content, else the first enclosure.
    var preferredEnclosure: Enclosure? {
        // Nearly every item has just one candidate, whose kind then need not be worked out.
        if enclosures.count == 1, media.contents.isEmpty { return enclosures[0] }
        if let playable = enclosures.first(where: \.isPlayable) { return playable }
        guard let content = media.preferredContent else { return enclosures.first }
        return Enclosure(url: content.url, length: content.length, type: content.type)
    }

    /// Sets the media to play, and the length if only Media RSS gives it.
    mutating func chooseEnclosure() {
        guard let enclosure = preferredEnclosure else { return }
        enclosureURL = enclosure.url
        enclosureLength = enclosure.length
        enclosureType = enclosure.type
        if duration == nil { duration = durationInMediaTags }
    }

    /// A sample's length is not the episode's, unless the sample is all there is.
    var durationInMediaTags: Double? {
        guard let content = media.preferredContent, !content.isSample || content.url == enclosureURL else { return nil }
        return content.duration
    }
}

extension MediaTags {
    /// Of the playable contents, the default, else the first. A sample is taken only if there is nothing else.
    fileprivate var preferredContent: Content? {
        let playable = contents.filter(\.kind.isPlayable)
        let whole = playable.filter { !$0.isSample }
        return whole.first { $0.isDefault == true } ?? whole.first ?? playable.first
    }
}

extension MediaTags.Content {
    fileprivate var isSample: Bool { expression == "sample" }
}
