import Foundation

/// Names a feed or an episode outside this file. IDs cannot: they differ between devices once a feed has moved.
///
/// Any part may be missing, as other apps keep only some of them.
struct PortableKey: Hashable, Sendable, Codable {
    struct Episode: Hashable, Sendable, Codable {
        var guid: String?
        var media: String?
        var title: String?
        var publishedAt: Date?
    }

    var feedAddress: String?
    /// The feed's `podcast:guid`, in lower case.
    var feedGUID: String?
    /// Nil for a key that names the feed itself.
    var episode: Episode?
}

extension PortableKey {
    init(feed record: FeedRecord, episode clues: EpisodeClues? = nil) {
        feedAddress = record.source?.absoluteString
        feedGUID = record.feed.portableGUID
        episode = clues.map { Episode(guid: $0.guid, media: $0.media, title: $0.title, publishedAt: $0.published) }
    }
}

/// Finds the episode that a portable key names, among those of one feed.
struct PortableKeyResolver {
    private struct TitleAndDate: Hashable {
        let title: String?
        let date: Date?
    }

    private let episodes: [EpisodeClues]
    private let byGUID: [String?: [Int]]
    private let byMedia: [String?: [Int]]
    private let byTitleAndDate: [TitleAndDate: [Int]]

    init(episodes: [EpisodeClues]) {
        self.episodes = episodes
        byGUID = Dictionary(grouping: episodes.indices) { episodes[$0].guid }
        byMedia = Dictionary(grouping: episodes.indices) { episodes[$0].media }
        byTitleAndDate = Dictionary(grouping: episodes.indices) {
            TitleAndDate(title: episodes[$0].title, date: episodes[$0].published)
        }
    }

    /// Tries the guid, then the media address, then the title and date. Each counts only if one episode has it.
    func index(of key: PortableKey.Episode) -> Int? {
        let candidateLists = [
            key.guid == nil ? nil : byGUID[key.guid],
            key.media == nil ? nil : byMedia[key.media],
            key.publishedAt == nil ? nil : byTitleAndDate[TitleAndDate(title: key.title, date: key.publishedAt)],
        ]
        for case let candidates? in candidateLists where candidates.count == 1 {
            if !isReuse(of: key, by: episodes[candidates[0]]) { return candidates[0] }
        }
        return nil
    }

    /// Feeds use a guid or an address such as `latest.mp3` again. So under another date, two more parts must agree.
    private func isReuse(of key: PortableKey.Episode, by episode: EpisodeClues) -> Bool {
        guard let date = key.publishedAt, let otherDate = episode.published, date != otherDate else { return false }
        let hasSameGUID = key.guid != nil && key.guid == episode.guid
        let hasSameMedia = key.media != nil && key.media == episode.media
        return !(hasSameGUID && (hasSameMedia || key.title == episode.title))
    }
}
