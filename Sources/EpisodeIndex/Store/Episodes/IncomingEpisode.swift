import EpisodeKit

/// An episode of a new document, ready to be stored.
struct IncomingEpisode: Sendable {
    var id: EpisodeID
    let clues: EpisodeClues
    let stored: StoredEpisode
    /// Made in advance, outside the transaction, where the episode is known to be new or changed.
    let searchText: SearchText?
}
