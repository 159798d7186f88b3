import EpisodeKit
import Foundation

/// A moment in an episode that the listener wants to find again.
public struct Bookmark: Sendable, Hashable, Identifiable, Codable {
    /// Unique among all bookmarks.
    public let id: UUID
    /// The episode that the bookmark is in.
    public let episodeID: EpisodeID
    /// In seconds from the episode's start.
    public var time: TimeInterval
    /// What the listener has written, if anything.
    public var note: String?

    /// A bookmark that is not stored until it is given to ``Bookmarks/save(_:)``.
    public init(id: UUID = UUID(), episodeID: EpisodeID, time: TimeInterval, note: String? = nil) {
        self.id = id
        self.episodeID = episodeID
        self.time = time
        self.note = note
    }
}
