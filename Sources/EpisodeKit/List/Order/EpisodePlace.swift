import Foundation

/// Where an episode comes among those of its feed, beyond what its own date says. Lists from files and lists from an
/// index are both sorted by it, and so agree.
package struct EpisodePlace: Sendable, Hashable {
    /// All that decides an episode's place.
    package struct Facts: Sendable {
        let date: Date?
        let season: Int?
        /// Nil for a trailer, whose number is that of the episode that it announces, or just a host's counter.
        let number: Int?
        let isTrailer: Bool
        let title: String

        package init(date: Date?, season: Int?, number: Int?, type: EpisodeType?, title: String) {
            self.date = date
            self.season = season
            self.number = type == .trailer ? nil : number
            isTrailer = type == .trailer
            self.title = title
        }
    }

    /// Among the feed's episodes with the same date, or with none: zero for the one to hear first.
    package var tieRank = 0
    /// Nil unless the feed is a serial.
    package var serialPosition: SerialPosition?

    package init(tieRank: Int = 0, serialPosition: SerialPosition? = nil) {
        self.tieRank = tieRank
        self.serialPosition = serialPosition
    }

    /// The places of a feed's episodes, in the order given.
    /// - Parameters:
    ///   - episodes: Those that the feed lists, in its order, and then any that have left it.
    ///   - listedCount: How many the feed lists.
    package static func places(of episodes: [Facts], listedCount: Int, isSerial: Bool) -> [EpisodePlace] {
        let tieRanks = SameDateOrder(episodes, listedCount: listedCount).ranks()
        guard isSerial else { return tieRanks.map { EpisodePlace(tieRank: $0) } }
        return zip(tieRanks, SerialPosition.positions(of: episodes, tieRanks: tieRanks)).map(EpisodePlace.init)
    }
}

extension EpisodePlace.Facts {
    init(_ episode: PodcastEpisode) {
        self.init(
            date: episode.publishedAt, season: episode.season, number: episode.episodeNumber, type: episode.episodeType,
            title: episode.title)
    }
}
