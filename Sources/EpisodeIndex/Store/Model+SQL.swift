import EpisodeKit

// These are stored as their raw values.
extension FeedID: SQLConvertible {}
extension EpisodeID: SQLConvertible {}
extension EpisodeType: SQLConvertible {}
extension EpisodeDownload.State: SQLConvertible {}
extension ListenerField: SQLConvertible {}
