/// Takes a list part by part, so that a large one is never in memory whole.
///
/// The calls come one after another, though not always on one thread.
package protocol ListConsumer: AnyObject {
    /// - Parameter feeds: Those of the whole list, in order of appearance.
    func begin(feeds: [PodcastFeed]) throws
    /// A section with the ID of the one before it continues that one.
    func add(_ section: EpisodeList.Section) throws
    func finish() throws
}

extension ListConsumer {
    package func consume(_ list: EpisodeList) throws {
        try begin(feeds: list.feeds)
        for section in list.sections { try add(section) }
        try finish()
    }
}
