/// Reads a feed in whichever JSON format it has.
enum JSONFormats {
    static func readFeed(_ text: ByteSpan, from start: Int, fields: FieldReader, parser: FeedParser) throws
        -> FeedReading
    {
        var json = JSONParser(text, from: start, limits: parser.limits)
        let root = try json.parse()
        let reader = try reader(for: root, fields: fields, isCutShort: json.isCutShort)
        fields.offset = start
        var feed = reader.feed(from: root)
        fields.documentBase = feed.baseURL
        var reachedEpisodeLimit = false
        for item in root["items"].elements {
            guard let offset = item.offset else {
                fields.log.add(.skippedItem, at: fields.offset, "an item that is not an object was skipped")
                continue
            }
            fields.offset = offset
            guard let episode = reader.episode(from: item) else { continue }
            if let limit = parser.episodeLimit, feed.episodes.count >= limit {
                reachedEpisodeLimit = true
                break
            }
            feed.episodes.append(episode)
        }
        // JSON's keys come in any order, so with an episode limit the whole document is still read.
        return FeedReading(
            feed: feed, isComplete: !json.isCutShort && !reachedEpisodeLimit,
            reachedEpisodeLimit: reachedEpisodeLimit && !json.isCutShort, logs: [json.log, fields.log])
    }

    private static func reader(for root: JSONValue, fields: FieldReader, isCutShort: Bool) throws
        -> any JSONFormatReader
    {
        if JSONFeedReader.isDeclared(by: root) { return JSONFeedReader(fields: fields) }
        if let error = YouTubePlaylistReader.serviceError(in: root) { throw error }
        if YouTubePlaylistReader.recognizes(root) { return YouTubePlaylistReader(fields: fields) }
        if JSONFeedReader.recognizesKeys(of: root) { return JSONFeedReader(fields: fields) }
        throw FeedError(.wrongFormat, reasonForRefusing(root, isCutShort: isCutShort))
    }

    private static func reasonForRefusing(_ root: JSONValue, isCutShort: Bool) -> String {
        if root["chapters"].isArray { return "this is a JSON chapters file, not a feed" }
        if let kind = root["kind"].string, kind.hasPrefix("youtube#") {
            return "this is a YouTube reply of kind “\(kind.prefix(60))”; only playlistItems is a feed"
        }
        let what = isCutShort ? "broken JSON" : "JSON"
        return "this is \(what), but not a JSON Feed or a YouTube playlist"
    }
}

/// A JSON format whose episodes are in an `items` array.
protocol JSONFormatReader {
    /// The feed without its episodes.
    func feed(from root: JSONValue) -> PodcastFeed
    /// Nil for an item that is not an episode.
    func episode(from item: JSONValue) -> PodcastEpisode?
}
