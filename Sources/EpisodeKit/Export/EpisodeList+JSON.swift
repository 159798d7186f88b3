import Foundation

// The schema is described in docs/command.md. Keys may be added within a version, but never change their meaning.
extension EpisodeList: Codable {
    private static let schemaVersion = 1

    private struct Document: Codable {
        var version: Int
        var feeds: [PodcastFeed]?
        var sections: [SectionRecord]?
    }

    private struct SectionRecord: Codable {
        var id: Section.ID
        var title: String?
        var feedID: FeedID?
        var rows: [RowRecord]?
    }

    /// The episode's keys, the state's and the row's own stand side by side.
    private struct RowRecord: Codable {
        struct Own: Codable {
            var feedID: FeedID
            var artworkURL: URL?
            var isWithdrawn: Bool?
            var snippet: SearchSnippet?
        }

        var episode: PodcastEpisode
        var state: PlaybackState?
        var own: Own

        init(_ row: Row) {
            (episode, state) = (row.episode, row.state)
            own = Own(
                feedID: row.feed.id, artworkURL: row.artworkURL, isWithdrawn: row.isWithdrawn ? true : nil,
                snippet: row.snippet)
        }

        init(from decoder: any Decoder) throws {
            episode = try PodcastEpisode(from: decoder)
            state = try? PlaybackState(from: decoder)
            own = try Own(from: decoder)
        }

        func encode(to encoder: any Encoder) throws {
            try episode.encode(to: encoder)
            try state?.encode(to: encoder)
            try own.encode(to: encoder)
        }
    }

    /// Encodes what `episodes list --json` prints.
    public func encode(to encoder: any Encoder) throws {
        let records = sections.map {
            SectionRecord(id: $0.id, title: $0.title, feedID: $0.feed?.id, rows: $0.rows.map(RowRecord.init))
        }
        try Document(version: Self.schemaVersion, feeds: feeds.map(\.withoutEpisodes), sections: records).encode(
            to: encoder)
    }

    /// Decodes what `episodes list --json` prints. The feeds come back without their `episodes`.
    public init(from decoder: any Decoder) throws {
        func refusal(_ reason: String) -> DecodingError {
            .dataCorrupted(DecodingError.Context(codingPath: decoder.codingPath, debugDescription: reason))
        }
        let document = try Document(from: decoder)
        guard document.version == Self.schemaVersion else {
            throw refusal("the list has the unknown version \(document.version)")
        }
        let feeds = Dictionary((document.feeds ?? []).map { ($0.id, SharedFeed($0)) }) { first, _ in first }
        self.init(
            sections: try (document.sections ?? []).map { record in
                let rows = try (record.rows ?? []).map { record in
                    guard let feed = feeds[record.own.feedID] else {
                        throw refusal("a row names a feed that the list lacks")
                    }
                    var row = Row(episode: record.episode, feed: feed)
                    (row.state, row.isWithdrawn, row.snippet) = (
                        record.state, record.own.isWithdrawn ?? false, record.own.snippet
                    )
                    return row
                }
                var section = Section(id: record.id, title: record.title, rows: rows)
                section.sharedFeed = record.feedID.flatMap { feeds[$0] }
                return section
            })
    }
}
