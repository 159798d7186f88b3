/// Takes a list part by part, so that a large one is never in memory whole.
///
/// The calls come one after another, though not always on one thread.
package protocol ListConsumer: AnyObject {
    /// False if it shows no more of an episode than its titles, date, length, numbers and addresses.
    var needsDetails: Bool { get }
    /// - Parameter feeds: Those of the whole list, in order of appearance.
    func begin(feeds: [PodcastFeed]) throws
    /// A section with the ID of the one before it continues that one.
    func add(_ section: EpisodeList.Section) throws
    func finish() throws
}

extension ListConsumer {
    package var needsDetails: Bool { true }

    package func consume(_ list: EpisodeList) throws {
        try begin(feeds: list.feeds)
        for section in list.sections { try add(section) }
        try finish()
    }
}
