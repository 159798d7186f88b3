import EpisodeKit

extension EpisodeList {
    /// An episode's title, which is empty if the list does not have the episode.
    package func title(of id: EpisodeID) -> String { row(for: id)?.episode.title ?? "" }
}
