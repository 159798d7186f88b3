import EpisodeKit

/// The JSON of a `ParsedFeed`, with one more key that says where the feed came from.
///
/// It is a class because the code that copies a struct with a whole feed in it is large, and slow to compile.
package final class ParsedFeedDocument: JSONDocument {
    private enum CodingKeys: CodingKey {
        case source, episodes
    }

    private let parsed: ParsedFeed
    private let source: String
    private let includesDisplayNotes: Bool

    /// - Parameter includesDisplayNotes: Whether the feed and each episode also have the key `notes`.
    package init(_ parsed: ParsedFeed, source: String, includesDisplayNotes: Bool = false) {
        self.parsed = parsed
        self.source = source
        self.includesDisplayNotes = includesDisplayNotes
    }

    package func encode(to encoder: any Encoder) throws {
        var container = encoder.container(keyedBy: CodingKeys.self)
        try container.encode(source, forKey: .source)
        guard includesDisplayNotes else { return try parsed.encode(to: encoder) }

        var header = parsed
        header.feed.episodes = []
        try WithNotes(header, notes: parsed.feed.notes).encode(to: encoder)
        try container.encode(parsed.feed.episodes.map { WithNotes($0, notes: $0.notes) }, forKey: .episodes)
    }
}
