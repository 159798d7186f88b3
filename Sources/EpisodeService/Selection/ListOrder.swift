import EpisodeKit

/// An order of rows that can be asked for by name. The raw values are those names, and never change.
package enum ListOrder: String, CaseIterable, Sendable {
    case newest
    case oldest
    /// A serial from its start, and any other show newest first.
    case show

    package var episodeOrder: EpisodeOrder {
        switch self {
        case .newest: .newestFirst
        case .oldest: .oldestFirst
        case .show: .show
        }
    }
}
