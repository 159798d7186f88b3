import Foundation

/// Reads a `playlistItems` reply. See https://developers.google.com/youtube/v3/docs/playlistItems.
struct YouTubePlaylistReader: JSONFormatReader {
    let fields: FieldReader

    /// A reply that was filtered with the API's `fields` parameter may lack its `kind`.
    static func recognizes(_ root: JSONValue) -> Bool {
        if let kind = root["kind"].string { return kind == "youtube#playlistItemListResponse" }
        guard let firstItem = root["items"].elements.first else { return false }
        return videoID(of: firstItem) != nil
    }

    /// The failure that the API reports in place of a playlist, if it does.
    static func serviceError(in root: JSONValue) -> FeedError? {
        guard let message = root["error"]["message"].plainText else { return nil }
        // Some replies quote the request's key, as in "Consumer 'api_key:AIza…' has been suspended".
        let redacted = message.prefix(1000).replacingOccurrences(
            of: #"AIza[\w-]+|(?<=key[:=])[\w-]+"#, with: "[key]", options: .regularExpression)
        let code = root["error"]["code"].read(NumberReader.integer).map { " \($0)" } ?? ""
        return FeedError(.serviceError, "the YouTube API answered with error\(code): \(redacted)")
    }

    private static func videoID(of item: JSONValue) -> String? {
        item["contentDetails"]["videoId"].string ?? item["snippet"]["resourceId"]["videoId"].string
    }

    /// The reply does not name its playlist, so the feed takes the channel's name.
    func feed(from root: JSONValue) -> PodcastFeed {
        let snippets = root["items"].elements.lazy.map { $0["snippet"] }
        var feed = PodcastFeed(title: snippets.compactMap { $0["channelTitle"].plainText }.first ?? "")
        feed.format = .youTubePlaylist
        feed.author = feed.title.isEmpty ? nil : feed.title
        feed.link = snippets.compactMap { $0["playlistId"].string }.first.flatMap(YouTube.playlistURL)
        feed.nextPageToken = root["nextPageToken"].string
        return feed
    }

    func episode(from item: JSONValue) -> PodcastEpisode? {
        let snippet = item["snippet"]
        var media = MediaTags()
        media.thumbnails = thumbnails(snippet["thumbnails"])
        let title = snippet["title"].plainText ?? ""
        let isPlaceholder = (title == "Private video" || title == "Deleted video") && media.thumbnails.isEmpty
        let isPrivate = item["status"]["privacyStatus"].string == "private"
        guard let videoID = Self.videoID(of: item), !isPlaceholder, !isPrivate else {
            fields.log.add(.skippedItem, at: fields.offset, "a private or deleted video was skipped")
            return nil
        }
        var episode = PodcastEpisode(id: .unassigned, title: title, guid: "yt:video:" + videoID)
        episode.details.youTubeVideoID = videoID
        episode.link = YouTube.watchURL(videoID: videoID)
        episode.setNotes(description: snippet["description"].read(fields.plainNotes), content: nil)
        episode.author = snippet["videoOwnerChannelTitle"].plainText
        episode.publishedAt =
            item["contentDetails"]["videoPublishedAt"].read(fields.date) ?? snippet["publishedAt"].read(fields.date)
        episode.media = media
        episode.iTunesImageURL = media.largestThumbnail?.url
        return episode
    }

    /// From the narrowest to the widest.
    private func thumbnails(_ object: JSONValue) -> [MediaTags.Thumbnail] {
        var thumbnails: [MediaTags.Thumbnail] = []
        // A dictionary's order varies between runs, and the result must not.
        for (name, entry) in object.members.sorted(by: { $0.key < $1.key }) {
            guard let url = entry["url"].read(fields.url) else { continue }
            let width = entry["width"].read(fields.integer) ?? Self.documentedSizes[name]?.width
            let height = entry["height"].read(fields.integer) ?? Self.documentedSizes[name]?.height
            thumbnails.append(MediaTags.Thumbnail(url: url, width: width, height: height))
        }
        return thumbnails.sorted { ($0.width ?? 0) < ($1.width ?? 0) }
    }

    private struct Size {
        let width: Int
        let height: Int
    }

    /// For older replies, which name their thumbnails but give no sizes.
    private static let documentedSizes = [
        "default": Size(width: 120, height: 90),
        "medium": Size(width: 320, height: 180),
        "high": Size(width: 480, height: 360),
        "standard": Size(width: 640, height: 480),
        "maxres": Size(width: 1280, height: 720),
    ]
}
