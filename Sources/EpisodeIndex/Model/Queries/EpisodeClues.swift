import EpisodeKit
import Foundation

/// What tells one episode from another.
struct EpisodeClues: Hashable, Sendable {
    var guid: String?
    var media: String?
    var title: String
    var published: Date?
    var length: Int64?
    var duration: TimeInterval?
}

extension EpisodeClues {
    /// Whether the row is too damaged to tell anything.
    var isBlank: Bool { title.isEmpty && guid == nil && media == nil }

    init(_ episode: PodcastEpisode) {
        self.init(
            guid: episode.guid, media: episode.enclosureURL?.absoluteString, title: episode.title,
            published: episode.publishedAt, length: episode.enclosureLength, duration: episode.duration)
    }
}

extension PodcastFeed {
    var clues: [EpisodeClues] { episodes.map(EpisodeClues.init) }
}
