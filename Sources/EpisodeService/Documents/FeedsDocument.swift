import EpisodeIndex
import EpisodeKit
import Foundation

/// A library's subscriptions.
package struct FeedsDocument: JSONDocument {
    private struct Feed: Encodable {
        let id: FeedID
        let title: String
        let source: URL?
        let episodeCount: Int
        let unplayedCount: Int
        let refreshedAt: String?
        let retryAfter: String?
        let lastError: String?
        let lastErrorCode: String?
        let isGone: Bool
        let artworkURL: URL?
        let inboxCount: Int
        let order: EpisodeOrder
        let queuesNewEpisodes: Bool
        let isRefreshPaused: Bool
        let downloadCount: Int
        let fetchesTranscripts: Bool
        /// Each as its path.
        let folders: [FeedFolder]

        init(_ subscription: FeedSubscription) {
            id = subscription.id
            title = subscription.title
            source = subscription.source
            episodeCount = subscription.episodeCount
            unplayedCount = subscription.unplayedCount
            refreshedAt = subscription.refreshedAt?.documentText
            retryAfter = subscription.retryAfter?.documentText
            lastError = subscription.lastError?.description
            lastErrorCode = subscription.lastError?.code.rawValue
            isGone = subscription.isGone
            artworkURL = subscription.feed.iTunesImageURL
            inboxCount = subscription.inboxCount
            order = subscription.settings.order
            queuesNewEpisodes = subscription.settings.queuesNewEpisodes
            isRefreshPaused = subscription.settings.isRefreshPaused
            downloadCount = subscription.settings.downloadCount
            fetchesTranscripts = subscription.settings.fetchesTranscripts
            folders = subscription.settings.folders.sorted()
        }
    }

    private let feeds: [Feed]

    package init(_ subscriptions: [FeedSubscription]) {
        feeds = subscriptions.map(Feed.init)
    }
}
