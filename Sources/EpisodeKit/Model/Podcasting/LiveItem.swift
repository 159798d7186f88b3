import Foundation

/// A live stream that a channel announces with `podcast:liveItem`.
public struct LiveItem: Sendable, Hashable, Identifiable, Codable {
    /// Whether the stream is pending, live or over.
    public var status: Status?
    /// When the stream is meant to begin.
    public var startsAt: Date?
    /// When the stream is meant to end.
    public var endsAt: Date?
    /// All that it says as an item: title, notes, enclosure and the rest.
    public var episode: PodcastEpisode

    /// A stream whose start and end are unknown. It takes its ID from `episode`.
    public init(episode: PodcastEpisode, status: Status? = nil) {
        self.episode = episode
        self.status = status
    }

    /// The ID of ``episode``.
    public var id: EpisodeID { episode.id }

    /// The state of a live stream.
    public struct Status: RawRepresentable, Sendable, Hashable, Codable {
        /// The attribute's text, in lower case.
        public var rawValue: String
        /// Accepts any name, also one that has no constant here. Names are compared exactly, so use lower case.
        public init(rawValue: String) { self.rawValue = rawValue }

        /// Not yet started.
        public static let pending = Status(rawValue: "pending")
        /// On the air.
        public static let live = Status(rawValue: "live")
        /// Over.
        public static let ended = Status(rawValue: "ended")
    }
}
