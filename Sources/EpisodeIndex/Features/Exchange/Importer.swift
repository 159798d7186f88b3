import EpisodeKit
import Foundation

/// Brings a file that has been read into a library: its subscriptions, then their episodes, and then the state of those.
struct Importer {
    let library: PodcastLibrary
    let file: ImportedFile
    let allowsLocalFiles: Bool

    func run(progress: RefreshProgress.Handler?) async throws -> ImportReport {
        var report = ImportReport(format: file.format, skipped: file.skipped)
        let files = allowsLocalFiles ? try await subscribeToFiles() : []
        let ofFeeds = try await library.database.write { db in
            let applied = try apply(file.changes.filter { $0.key.episode == nil }, to: db)
            try storeMissingCredentials(in: db)
            return applied
        }
        let found = try await library.database.readIgnoringCancellation(findSubscriptions)
        report.skipped += found.missing.map(Self.omission)
        report.hasSkippedFiles = found.missing.contains { $0.key.feedAddress?.hasPrefix("file:") == true }
        report.refresh = try await library.fetchUnread(
            found.records, addedIDs: ofFeeds.addedFeedIDs, progress: progress)
        let addedFiles = files.filter { $0.feedID != nil }
        report.refresh.entries.removeAll { entry in addedFiles.contains { $0.feedID == entry.feedID } }
        report.refresh.entries += addedFiles + ofFeeds.removedFeeds

        let ofEpisodes = try await library.database.write { db in
            try apply(behindQueuedEpisodes(file.changes.filter { $0.key.episode != nil }, in: db), to: db)
        }
        report.matchedEpisodeCount = ofEpisodes.matchedEpisodeCount
        report.waitingEpisodeCount = ofEpisodes.waitingEpisodeCount
        let senselessCount = ofFeeds.skippedCount + ofEpisodes.skippedCount
        if senselessCount > 0 {
            report.skipped.append(.init(title: nil, reason: "values that make no sense: \(senselessCount)"))
        }
        return report
    }

    private func apply(_ changes: [LibraryChange], to db: Connection) throws -> AppliedChanges {
        try ChangeApplier(db: db, isFromOtherApp: file.format != .backup).apply(changes)
    }

    private func subscribeToFiles() async throws -> [RefreshReport.Entry] {
        let missing = try await library.database.read { db in
            try file.subscriptions.filter { try db.feeds.key(for: $0.key) == nil }
        }
        let urls = missing.compactMap { $0.key.feedAddress.flatMap(URL.init(string:)) }.filter(\.isFileURL)
        return try await library.subscribe(to: urls).entries
    }

    /// A password goes only to the address that it was stored with, and replaces none.
    private func storeMissingCredentials(in db: Connection) throws {
        for subscription in file.subscriptions {
            guard let credentials = subscription.credentials, let url = subscription.key.webAddress,
                let record = try db.feeds.record(at: url), record.access == nil, let source = record.source
            else { continue }
            let location = FeedLocation(url: url, access: .credentials(credentials))
            try db.feeds.setLocation(location.moved(to: source), of: record.key)
        }
    }

    @Sendable private func findSubscriptions(in db: Connection) throws
        -> (records: [FeedRecord], missing: [ImportedFile.Subscription])
    {
        let records = try file.subscriptions.map { try db.feeds.key(for: $0.key).flatMap(db.feeds.record(key:)) }
        return (records.compactMap { $0 }, zip(file.subscriptions, records).filter { $1 == nil }.map(\.0))
    }

    private static func omission(of subscription: ImportedFile.Subscription) -> ImportReport.Omission {
        let cause = subscription.key.webAddress == nil ? "it is not on the web" : "it has since been removed here"
        return .init(title: subscription.title, reason: cause + ", and its marks wait until it is added")
    }

    /// Another app's queue goes behind the library's own.
    private func behindQueuedEpisodes(_ changes: [LibraryChange], in db: Connection) throws -> [LibraryChange] {
        guard file.format != .backup else { return changes }
        var offsets: [String: Double] = [:]
        return try changes.map { change in
            guard case .number(let position) = change.value,
                let name = KeyedFields.queues.key(of: ListenerField(rawValue: change.field))
            else { return change }
            let offset = try offsets[name] ?? StoredQueue(name: name, db: db).lastOrder()
            offsets[name] = offset
            var change = change
            change.value = .number(offset + position)
            return change
        }
    }
}
