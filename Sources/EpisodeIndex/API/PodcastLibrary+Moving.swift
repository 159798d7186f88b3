import EpisodeHTTP
import EpisodeKit
import Foundation

extension PodcastLibrary {
    /// Gives a subscription another address, file or password, and refreshes it from there. The feed and its episodes
    /// keep their IDs and the listener's state.
    ///
    /// If a twin of the subscription (see ``RefreshReport/Entry/twinID``) has the address, it is folded into this one,
    /// with the listener's state.
    /// - Parameters:
    ///   - id: The feed.
    ///   - url: An http, https or file URL. A user name and password in it count as `credentials`.
    ///   - credentials: Nil keeps the stored ones if the server is the same. An empty user and password remove them.
    ///   - options: How the feed is fetched.
    /// - Throws: ``LibraryError`` if the address gives no feed, or is another subscription's. Nothing has then changed.
    @discardableResult
    public func moveFeed(
        _ id: FeedID, to url: URL, credentials: Credentials? = nil, options: RefreshOptions = RefreshOptions()
    ) async throws -> RefreshReport.Entry {
        let given = try FeedLocation.checked(url, credentials: credentials)
        let refresher = try refresher(options)
        let record = try await database.read { try $0.feeds.existingRecord(id: id) }
        let entry = try await refresher.refresh(record, at: record.location(movedTo: given))
        if entry.outcome == .failed, let error = entry.error { throw error }
        return entry
    }
}
