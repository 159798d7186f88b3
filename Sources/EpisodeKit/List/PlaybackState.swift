import Foundation

/// What a listener has done with an episode.
public struct PlaybackState: Sendable, Hashable, Codable {
    /// Whether the episode has been heard.
    public var isPlayed: Bool
    /// Where to resume, in seconds.
    public var position: TimeInterval
    /// Whether the listener has starred the episode.
    public var isStarred: Bool

    /// Makes a state; by default, that of an episode that is new.
    public init(isPlayed: Bool = false, position: TimeInterval = 0, isStarred: Bool = false) {
        self.isPlayed = isPlayed
        self.position = position
        self.isStarred = isStarred
    }

    private enum CodingKeys: String, CodingKey {
        case isPlayed, isStarred
        case position = "positionSeconds"
    }
}
