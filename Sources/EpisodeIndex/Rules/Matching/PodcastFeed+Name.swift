import EpisodeKit

extension PodcastFeed {
    func hasSameName(as other: PodcastFeed) -> Bool {
        title.lowercased() == other.title.lowercased() || (portableGUID != nil && portableGUID == other.portableGUID)
    }
}
