import Foundation

/// Writes a feed as RSS 2.0 that reads back as the same values.
struct RSSWriter {
    let xml = XMLWriter()
    private let feed: PodcastFeed

    static func data(for feed: PodcastFeed) -> Data {
        let writer = RSSWriter(feed: feed)
        let namespaces: [XMLNamespace] = [.iTunes, .podcast, .atom, .content, .media, .podlove, .youTube]
        let attributes: [(String, String?)] =
            [("version", "2.0")] + namespaces.map { ("xmlns:" + $0.rawValue, $0.addresses.first) }
        writer.xml.element("rss", attributes: attributes, text: nil) {
            writer.xml.element("channel", children: writer.writeChannel)
        }
        return writer.xml.data
    }

    private func writeChannel() {
        xml.leaf("title", Line(feed.title))
        xml.leaf("link", feed.link)
        xml.leaf("description", feed.description ?? "")
        xml.leaf("language", Line(feed.language))
        xml.leaf("copyright", Line(feed.copyright))
        xml.leaf("pubDate", feed.publishedAt.flatMap(Timestamp.rfc822Text))
        xml.leaf("lastBuildDate", feed.updatedAt.flatMap(Timestamp.rfc822Text))
        xml.leaf("atom:id", feed.guid)
        let links = [("self", feed.selfURL), ("next", feed.nextPageURL)] + feed.channel.hubURLs.map { ("hub", $0) }
        for case (let relation, let url?) in links { xml.element("atom:link", ["rel": relation, "href": url]) }
        xml.leaf("itunes:summary", feed.iTunesSummary)
        xml.leaf("itunes:subtitle", Line(feed.subtitle))
        xml.leaf("itunes:author", Line(feed.author))
        if let owner = feed.owner {
            xml.element("itunes:owner") {
                xml.leaf("itunes:name", Line(owner.name))
                xml.leaf("itunes:email", Line(owner.email))
            }
        }
        if let url = feed.iTunesImageURL { xml.element("itunes:image", ["href": url]) }
        xml.leaf("itunes:explicit", feed.isExplicit)
        xml.leaf("itunes:type", feed.showType?.rawValue)
        xml.leaf("itunes:block", yesOrNo(feed.isBlocked))
        xml.leaf("itunes:complete", yesOrNo(feed.isFinished))
        xml.leaf("itunes:new-feed-url", feed.newFeedURL)
        write(feed.iTunesCategories, as: "itunes:category")
        write(feed.categories, keywords: feed.keywords, media: feed.media)
        write(feed.channel)
        write(feed.podcasting)
        write(feed.unknownElements)
        for live in feed.liveItems {
            xml.element(
                "podcast:liveItem", ["status": live.status?.rawValue, "start": live.startsAt, "end": live.endsAt]
            ) {
                write(live.episode)
            }
        }
        for episode in feed.episodes { xml.element("item") { write(episode) } }
    }

    private func write(_ channel: ChannelDetails) {
        xml.leaf("generator", Line(channel.generator))
        xml.leaf("managingEditor", Line(channel.managingEditor))
        xml.leaf("webMaster", Line(channel.webMaster))
        xml.leaf("docs", channel.docsURL)
        xml.leaf("rating", Line(channel.rating))
        xml.leaf("ttl", channel.timeToLiveMinutes)
        if !channel.skipHours.isEmpty {
            xml.element("skipHours") { for hour in channel.skipHours { xml.leaf("hour", hour) } }
        }
        if !channel.skipDays.isEmpty {
            xml.element("skipDays") { for day in channel.skipDays { xml.leaf("day", Line(day)) } }
        }
        if let image = channel.image {
            xml.element("image") {
                xml.leaf("url", image.url)
                xml.leaf("title", Line(image.title))
                xml.leaf("link", image.link)
                xml.leaf("description", Line(image.description))
                xml.leaf("width", image.width)
                xml.leaf("height", image.height)
            }
        }
        if let cloud = channel.cloud {
            xml.element(
                "cloud",
                [
                    "domain": cloud.domain, "port": cloud.port, "path": cloud.path,
                    "registerProcedure": cloud.registerProcedure, "protocol": cloud.protocolName,
                ])
        }
        if let input = channel.textInput {
            xml.element("textInput") {
                xml.leaf("title", Line(input.title))
                xml.leaf("description", Line(input.description))
                xml.leaf("name", Line(input.name))
                xml.leaf("link", input.link)
            }
        }
    }

    private func write(_ episode: PodcastEpisode) {
        xml.leaf("title", Line(episode.title))
        xml.leaf("link", episode.link)
        // RSS takes a guid for an address unless told otherwise; other formats' IDs are not.
        xml.leaf(
            "guid", episode.guid,
            ["isPermaLink": episode.isGUIDPermalink ?? (feed.format ?? .rss == .rss ? nil : false)])
        xml.leaf("pubDate", episode.publishedAt.flatMap(Timestamp.rfc822Text))
        xml.leaf("atom:updated", episode.updatedAt)
        xml.leaf("description", episode.description)
        xml.leaf("content:encoded", episode.contentEncoded)
        for enclosure in enclosures(of: episode) {
            xml.element(
                "enclosure",
                [
                    "url": enclosure.url, "length": enclosure.length ?? 0, "type": enclosure.type,
                    "title": Line(enclosure.title),
                ])
        }
        xml.leaf("itunes:title", Line(episode.iTunesTitle))
        xml.leaf("itunes:summary", episode.iTunesSummary)
        xml.leaf("itunes:subtitle", Line(episode.subtitle))
        xml.leaf("itunes:author", Line(episode.author))
        let isInMedia = episode.media.contents.contains { $0.duration == episode.duration }
        xml.leaf("itunes:duration", episode.iTunesDuration ?? (isInMedia ? nil : episode.duration?.xmlText))
        if let url = episode.iTunesImageURL { xml.element("itunes:image", ["href": url]) }
        xml.leaf("itunes:explicit", episode.isExplicit)
        xml.leaf("itunes:block", yesOrNo(episode.isBlocked))
        xml.leaf("itunes:season", episode.season)
        xml.leaf("itunes:episode", episode.episodeNumber)
        xml.leaf("itunes:episodeType", episode.episodeType?.rawValue)
        write(episode.categories, keywords: episode.keywords, media: episode.media)
        write(episode.details)
        if !episode.chapters.isEmpty {
            xml.element("psc:chapters", ["version": "1.2"]) {
                for chapter in episode.chapters {
                    xml.element(
                        "psc:chapter",
                        [
                            "start": chapter.startTime, "title": Line(chapter.title), "href": chapter.link,
                            "image": chapter.imageURL,
                        ])
                }
            }
        }
        write(episode.podcasting)
        write(episode.unknownElements)
    }

    /// An episode that a program made may have its media only in `enclosureURL`.
    private func enclosures(of episode: PodcastEpisode) -> [Enclosure] {
        guard let url = episode.enclosureURL, !episode.enclosures.contains(where: { $0.url == url }),
            !episode.media.contents.contains(where: { $0.url == url })
        else { return episode.enclosures }
        return [Enclosure(url: url, length: episode.enclosureLength, type: episode.enclosureType)] + episode.enclosures
    }

    private func write(_ details: ItemDetails) {
        xml.leaf("comments", details.commentsURL)
        if details.sourceTitle != nil || details.sourceURL != nil {
            xml.element("source", ["url": details.sourceURL], text: Line(details.sourceTitle))
        }
        xml.leaf("itunes:order", details.order)
        xml.leaf("itunes:isClosedCaptioned", yesOrNo(details.isClosedCaptioned))
        xml.leaf("yt:videoId", details.youTubeVideoID)
    }

    private func write(_ categories: [FeedCategory], keywords: [String], media: MediaTags) {
        for category in categories {
            if category.subcategories.isEmpty {
                xml.leaf("category", Line(category.name), ["domain": category.domain])
            } else {
                write([category], as: "category")
            }
        }
        if !keywords.isEmpty { xml.leaf("itunes:keywords", Line(keywords.joined(separator: ","))) }
        for content in media.contents {
            xml.element(
                "media:content",
                [
                    "url": content.url, "type": content.type, "medium": content.medium, "fileSize": content.length,
                    "duration": content.duration, "bitrate": content.kilobitsPerSecond, "width": content.width,
                    "height": content.height,
                    "lang": content.language, "isDefault": content.isDefault,
                ])
        }
        for thumbnail in media.thumbnails {
            xml.element(
                "media:thumbnail", ["url": thumbnail.url, "width": thumbnail.width, "height": thumbnail.height])
        }
    }

    private func write(_ categories: [FeedCategory], as name: String) {
        for category in categories {
            xml.element(
                name, ["text": Line(category.name), "domain": category.domain],
                children: category.subcategories.isEmpty ? nil : { write(category.subcategories, as: name) })
        }
    }

    /// Each element declares its own namespace. An attribute's is not known, so one with a foreign prefix is left out.
    private func write(_ elements: [UnknownElement]) {
        func isName(_ name: String) -> Bool { name.withByteSpan { !$0.isEmpty && $0.endOfName(from: 0) == $0.count } }
        for element in elements {
            let prefix = element.namespace == nil ? nil : element.prefix
            let name = (prefix.map { $0 + ":" } ?? "") + element.name
            guard isName(name), prefix?.hasPrefix("xml") != true, prefix != nil || element.prefix == nil else {
                continue
            }
            let attributes = element.attributes.sorted { $0.key < $1.key }.filter { key, _ in
                isName(key) && key != "xmlns"
                    && (!key.contains(":") || key.hasPrefix("xml:") || key.hasPrefix("\(prefix ?? ""):"))
            }
            xml.element(
                name,
                attributes: [(prefix.map { "xmlns:" + $0 } ?? "xmlns", element.namespace)]
                    + attributes.map { ($0, $1) },
                text: element.text, children: element.children.isEmpty ? nil : { write(element.children) })
        }
    }

    func yesOrNo(_ flag: Bool?) -> String? { flag.map { $0 ? "yes" : "no" } }
}
