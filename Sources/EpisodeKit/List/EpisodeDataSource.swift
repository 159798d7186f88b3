import Foundation

/// Episodes as sections and rows, in the shape that a table view, a collection view or any other front end asks for.
///
/// Every answer is immediate, so it is safe to ask on the main thread. An index path has two indexes: the section and
/// the row. As with an array, asking for a row that does not exist is a programming error.
public protocol EpisodeDataSource {
    /// How many sections there are.
    var numberOfSections: Int { get }
    /// How many rows a section has; zero for a section that does not exist.
    func numberOfRows(inSection section: Int) -> Int
    /// The text above a section, if it has any.
    func titleForHeader(inSection section: Int) -> String?
    /// The episode in a row.
    func episode(at indexPath: IndexPath) -> PodcastEpisode
    /// The feed of the episode in a row. A section may mix feeds.
    func feed(at indexPath: IndexPath) -> PodcastFeed
    /// The episode's image, else its feed's.
    func artworkURL(at indexPath: IndexPath) -> URL?
    /// The listener's state for a row; nil where none is kept.
    func state(at indexPath: IndexPath) -> PlaybackState?
    /// Where an episode is, if it is in the list.
    func indexPath(for id: EpisodeID) -> IndexPath?
}

extension EpisodeDataSource {
    /// The episode's image, else its feed's.
    public func artworkURL(at indexPath: IndexPath) -> URL? {
        episode(at: indexPath).iTunesImageURL ?? feed(at: indexPath).iTunesImageURL
    }

    /// Nil, for a source that keeps no state.
    public func state(at indexPath: IndexPath) -> PlaybackState? { nil }
}
