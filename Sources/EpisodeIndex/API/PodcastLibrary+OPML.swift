import EpisodeKit
import Foundation

extension PodcastLibrary {
    /// Subscribes to the feeds of an OPML list, and puts them in its folders. Only web addresses are accepted, since the list may be a stranger's.
    public func subscribe(
        to document: OPMLDocument, options: RefreshOptions = RefreshOptions(), progress: RefreshProgress.Handler? = nil
    ) async throws -> RefreshReport {
        let entries = document.entries
        let requests = entries.map { SubscriptionRequest(url: $0.url, title: $0.title, isFromOPML: true) }
        var report = try await subscribe(requests, options: options, progress: progress)

        try await database.write { db in
            for entry in entries where !entry.url.isFileURL {
                let url = FeedLocation.canonical(entry.url).url
                guard let folder = entry.folder, let record = try db.feeds.record(at: url) else { continue }
                try db.feeds.updateSettings(of: record.key) { $0.folders.insert(folder) }
            }
        }

        // A feed that failed has no title of its own, so the list's title tells the listener which one it is.
        var titles: [URL?: String] = [:]
        for entry in entries.reversed() { titles[FeedLocation.canonical(entry.url).url] = entry.title }
        for index in report.entries.indices where report.entries[index].title == nil {
            report.entries[index].title = titles[report.entries[index].source]
        }
        return report
    }

    /// The subscriptions that have a web address, in their folders, for another app to import. Passwords are left out.
    public func opmlDocument() async throws -> OPMLDocument {
        OPMLDocument(title: "Subscriptions", subscriptions: try await subscriptions())
    }
}
