import Foundation

// The schema is described in docs/json.md. Keys may be added within a version, but never change their meaning.
extension EpisodeList: Codable {
    static let schemaVersion = 1

    /// Encodes what `episodes list --json` prints. Each feed is written once, and rows name it by its ID.
    /// - Throws: `EncodingError` if a number is not finite and the encoder does not allow that.
    public func encode(to encoder: any Encoder) throws {
        let list = ListJSON(
            version: Self.schemaVersion, feeds: feeds.map(\.withoutEpisodes), sections: sections.map(SectionJSON.init))
        try list.encode(to: encoder)
    }

    /// Decodes what `episodes list --json` prints. The feeds come back without their `episodes`.
    ///
    /// Unknown keys are ignored, and a property that has a default takes it when its key is missing.
    /// - Throws: `DecodingError` if the schema's version is unknown, a row names a feed that the list lacks, a
    ///   required key is missing, or a value has the wrong type.
    public init(from decoder: any Decoder) throws {
        func corrupted(_ reason: String) -> DecodingError {
            .dataCorrupted(DecodingError.Context(codingPath: decoder.codingPath, debugDescription: reason))
        }
        let list = try ListJSON(from: decoder)
        guard list.version == Self.schemaVersion else {
            throw corrupted("the list has the unknown version \(list.version)")
        }
        var feeds: [FeedID: SharedFeed] = [:]
        for feed in list.feeds ?? [] where feeds[feed.id] == nil { feeds[feed.id] = SharedFeed(feed) }

        var sections: [Section] = []
        for encodedSection in list.sections ?? [] {
            var section = Section(id: encodedSection.id, title: encodedSection.title, rows: [])
            if let feedID = encodedSection.feedID { section.sharedFeed = feeds[feedID] }
            for encodedRow in encodedSection.rows ?? [] {
                guard let feed = feeds[encodedRow.extras.feedID] else {
                    throw corrupted("a row names a feed that the list lacks")
                }
                section.rows.append(encodedRow.row(in: feed))
            }
            sections.append(section)
        }
        self.init(sections: sections)
    }
}

// The arrays below are optional so that they are written even when they are empty; see CodingDefaults.swift.

private struct ListJSON: Codable {
    var version: Int
    var feeds: [PodcastFeed]?
    var sections: [SectionJSON]?
}

private struct SectionJSON: Codable {
    var id: EpisodeList.Section.ID
    var title: String?
    var feedID: FeedID?
    var rows: [RowJSON]?

    init(_ section: EpisodeList.Section) {
        id = section.id
        title = section.title
        feedID = section.feed?.id
        rows = section.rows.map(RowJSON.init)
    }
}

/// One flat object with the keys of the episode, of its state and of the row itself.
struct RowJSON: Codable {
    struct Extras: Codable {
        var feedID: FeedID
        var artworkURL: URL?
        var snippet: SearchSnippet?
        var arrivedAt: Date?
        var lastHeardAt: Date?
        var finishedAt: Date?
        var downloadPath: String?
        // These are written only when true.
        var isWithdrawn: Bool?
        var isInInbox: Bool?
        var isQueued: Bool?
    }

    var episode: PodcastEpisode
    var state: PlaybackState?
    var extras: Extras

    init(_ row: EpisodeList.Row) {
        episode = row.episode
        state = row.state
        extras = Extras(
            feedID: row.feed.id, artworkURL: row.artworkURL, snippet: row.snippet, arrivedAt: row.arrivedAt,
            lastHeardAt: row.lastHeardAt, finishedAt: row.finishedAt, downloadPath: row.downloadedFileURL?.path)
        if row.isWithdrawn { extras.isWithdrawn = true }
        if row.isInInbox { extras.isInInbox = true }
        if row.isQueued { extras.isQueued = true }
    }

    func row(in feed: SharedFeed) -> EpisodeList.Row {
        var row = EpisodeList.Row(episode: episode, feed: feed)
        row.state = state
        row.isWithdrawn = extras.isWithdrawn ?? false
        row.isInInbox = extras.isInInbox ?? false
        row.isQueued = extras.isQueued ?? false
        row.snippet = extras.snippet
        row.arrivedAt = extras.arrivedAt
        row.lastHeardAt = extras.lastHeardAt
        row.finishedAt = extras.finishedAt
        row.downloadedFileURL = extras.downloadPath.map { URL(fileURLWithPath: $0, isDirectory: false) }
        return row
    }

    init(from decoder: any Decoder) throws {
        episode = try PodcastEpisode(from: decoder)
        extras = try Extras(from: decoder)
        // Each of a state's keys has a default, so any object would decode as one. A row from a file has none of them.
        let container = try decoder.container(keyedBy: PlaybackState.CodingKeys.self)
        let hasState = PlaybackState.CodingKeys.allCases.contains { container.contains($0) }
        if hasState { state = try PlaybackState(from: decoder) }
    }

    func encode(to encoder: any Encoder) throws {
        try episode.encode(to: encoder)
        try state?.encode(to: encoder)
        try extras.encode(to: encoder)
    }
}
