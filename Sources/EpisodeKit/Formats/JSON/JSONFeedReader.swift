import Foundation

/// Reads JSON Feed 1.0 and 1.1. See https://www.jsonfeed.org/version/1.1/.
struct JSONFeedReader: JSONFormatReader {
    let fields: FieldReader

    /// Whether the document's `version` names this format.
    static func isDeclared(by root: JSONValue) -> Bool { root["version"].string?.contains("jsonfeed.org") == true }

    /// Whether a document without that `version` has keys that only this format uses.
    static func recognizesKeys(of root: JSONValue) -> Bool {
        guard root["items"].isArray, root["title"].string != nil else { return false }
        let firstItem = root["items"].elements.first ?? .null
        let typicalValues = [
            root["feed_url"], root["home_page_url"], firstItem["content_html"], firstItem["content_text"],
        ]
        return typicalValues.contains { $0.string != nil }
    }

    func feed(from root: JSONValue) -> PodcastFeed {
        var feed = PodcastFeed(title: root["title"].plainText ?? "")
        feed.format = .jsonFeed
        let description = root["description"].read(fields.plainNotes)
        feed.description = description?.text
        feed.channel.descriptionDeclaration = description?.declaration
        feed.author = authors(of: root)
        feed.link = root["home_page_url"].read(fields.url)
        feed.selfURL = root["feed_url"].read(fields.url)
        feed.nextPageURL = root["next_url"].read(fields.url)
        feed.iTunesImageURL = root["icon"].read(fields.url) ?? root["favicon"].read(fields.url)
        feed.language = root["language"].plainText
        feed.isFinished = root["expired"].read(fields.flag)
        feed.channel.hubURLs = root["hubs"].elements.compactMap { $0["url"].read(fields.url) }
        return feed
    }

    func episode(from item: JSONValue) -> PodcastEpisode? {
        var episode = PodcastEpisode(id: .unassigned, title: item["title"].plainText ?? "", guid: item["id"].string)
        episode.linkAddress = item["url"].read(fields.address) ?? item["external_url"].read(fields.address)
        episode.updatedAt = item["date_modified"].read(fields.date)
        episode.publishedAt = item["date_published"].read(fields.date) ?? episode.updatedAt
        // The specification allows HTML in `content_html` alone.
        let html = item["content_html"].read(fields.notes).map { DeclaredNotes(text: $0) }
        let content = html ?? item["content_text"].read(fields.plainNotes)
        episode.setNotes(description: item["summary"].read(fields.plainNotes) ?? content, content: content)
        episode.author = authors(of: item)
        episode.categories = item["tags"].elements.compactMap(\.plainText).map { FeedCategory(name: $0) }
        addAttachments(item["attachments"].elements, to: &episode)
        episode.imageAddress = artwork(of: item, attachments: episode.enclosures)
        return episode
    }

    private func artwork(of item: JSONValue, attachments: [Enclosure]) -> LazyURL? {
        var artwork = Artwork()
        artwork.offer(item["image"].read(fields.address), from: .image)
        artwork.offer(item["banner_image"].read(fields.address), from: .image)
        artwork.offer(attachments)
        return artwork.best
    }

    /// Each attachment has its own duration; the episode takes that of the one to play.
    private func addAttachments(_ attachments: [JSONValue], to episode: inout PodcastEpisode) {
        var durations: [LazyURL: TimeInterval] = [:]
        for attachment in attachments {
            guard let address = attachment["url"].read(fields.address) else { continue }
            let length = attachment["size_in_bytes"].read(fields.length)
            var enclosure = Enclosure(address: address, length: length, type: attachment["mime_type"].string)
            enclosure.title = attachment["title"].plainText
            episode.enclosures.append(enclosure)
            durations[address] = attachment["duration_in_seconds"].read(fields.duration)
        }
        if let main = episode.mainEnclosure { episode.duration = durations[main.address] }
    }

    /// Version 1.1 has a list where 1.0 has one author.
    private func authors(of object: JSONValue) -> String? {
        let names = object["authors"].elements.compactMap(name(ofAuthor:))
        if names.isEmpty { return name(ofAuthor: object["author"]) }
        return names.joined(separator: ", ")
    }

    /// Some feeds give a bare string in place of the author object.
    private func name(ofAuthor author: JSONValue) -> String? { author["name"].plainText ?? author.plainText }
}
