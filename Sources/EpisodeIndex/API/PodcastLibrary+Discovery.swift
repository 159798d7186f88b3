import EpisodeHTTP
import EpisodeKit
import Foundation

extension PodcastLibrary {
    /// Fetches a web address or reads a file, and stores nothing.
    /// - Parameters:
    ///   - url: An http, https or file URL. A user name and password in it count as `credentials`.
    ///   - credentials: For a private feed.
    /// - Throws: ``LibraryError`` if the feed cannot be fetched or read.
    public func preview(_ url: URL, credentials: Credentials? = nil) async throws -> FeedPreview {
        try await notingSubscription(of: finder.preview(FeedLocation.checked(url, credentials: credentials)))
    }

    /// The feeds that a pasted or typed text leads to, podcasts first. There is at least one, and nothing is stored.
    ///
    /// The text may be a feed's address, a show's web page or a link to Apple Podcasts. Without a scheme, https is
    /// tried first, and http if that gives no reply. It never leads to a file.
    /// - Throws: ``LibraryError/Code/invalidArgument`` if the text is no web address, and another ``LibraryError`` if
    ///   it leads to no feed.
    public func findFeeds(for text: String) async throws -> [FeedPreview] {
        var previews: [FeedPreview] = []
        for preview in try await finder.previews(for: text) {
            previews.append(try await notingSubscription(of: preview))
        }
        return previews
    }

    /// As ``findFeeds(for:)``, with no library.
    package static func findFeeds(for text: String, configuration: Configuration) async throws -> [FeedPreview] {
        try await FeedFinder(downloader: FeedDownloader(configuration: configuration)).previews(for: text)
    }

    /// Subscribes to a feed that has been previewed, without fetching it again. Later refreshes fetch it as any other.
    ///
    /// If the library has that address already, its subscription is returned. It takes the preview only if that has a
    /// new password, or its last refresh has failed.
    @discardableResult
    public func subscribe(to preview: FeedPreview) async throws -> FeedSubscription {
        try await subscription(after: entry(forSubscribingTo: preview))
    }

    package func entry(forSubscribingTo preview: FeedPreview) async throws -> RefreshReport.Entry {
        let refresher = try refresher(RefreshOptions())
        do {
            guard let record = try await record(of: preview) else {
                return try await refresher.subscribe(
                    to: preview.fetched, requestedAt: preview.requestedURL, position: nil)
            }
            // What is stored may be newer than the preview, which counts only if it mends something.
            let access = preview.fetched.location?.access
            let hasSameAccess = access == record.access
            let hasNewPassword = access != nil && !hasSameAccess
            guard preview.source == record.source, hasNewPassword || (record.lastError != nil && hasSameAccess) else {
                return RefreshReport.Entry(record, outcome: .unchanged)
            }
            return try await refresher.commit(preview.fetched, target: .moved(record))
        } catch let overtaken as FeedCommit.Overtaken {
            return RefreshReport.Entry(overtaken.record, outcome: .unchanged)
        } catch is EncodingError {
            throw LibraryError.numberNotFinite
        }
    }

    private var finder: FeedFinder { FeedFinder(downloader: downloader) }

    private func notingSubscription(of preview: FeedPreview) async throws -> FeedPreview {
        var preview = preview
        preview.subscriptionID = try await record(of: preview)?.feed.id
        return preview
    }

    private func record(of preview: FeedPreview) async throws -> FeedRecord? {
        try await database.read { db in
            try preview.source.flatMap(db.feeds.record(at:)) ?? preview.requestedURL.flatMap(db.feeds.record(at:))
        }
    }
}
