import EpisodeKit
import Foundation

/// Brings a file that has been read into a library: its subscriptions, then their episodes, and then the state of those.
struct Importer {
    let database: Database
    let downloader: FeedDownloader
    let file: ImportedFile
    let allowsLocalFiles: Bool

    func run(progress: RefreshProgress.Handler?) async throws -> ImportReport {
        if let list = file.subscriptionList { return try await subscribe(to: list, progress: progress) }
        var report = ImportReport(format: file.format, skipped: file.skipped)
        let files = allowsLocalFiles ? try await subscribeToFiles() : []
        let ofFeeds = try await database.writeAndDeleteFiles { store in
            let applied = try apply(file.changes.filter { $0.key.episode == nil }, to: store)
            try storeMissingCredentials(in: store)
            return applied
        }
        let found = try await database.readIgnoringCancellation(findSubscriptions)
        report.skipped += found.missing.map(Self.omission)
        report.hasSkippedFiles = found.missing.contains { $0.key.feedAddress?.hasPrefix("file:") == true }
        report.refresh = try await Refresher(database: database, downloader: downloader).fetchUnread(
            found.records, addedIDs: ofFeeds.addedFeedIDs, progress: progress)
        let addedFiles = files.filter { $0.feedID != nil }
        report.refresh.entries.removeAll { entry in addedFiles.contains { $0.feedID == entry.feedID } }
        report.refresh.entries += addedFiles + ofFeeds.removedFeeds

        let ofEpisodes = try await database.writeAndDeleteFiles { store in
            try apply(behindQueuedEpisodes(file.changes.filter { $0.key.episode != nil }, in: store), to: store)
        }
        report.matchedEpisodeCount = ofEpisodes.matchedEpisodeCount
        report.waitingEpisodeCount = ofEpisodes.pendingEpisodeCount
        let invalidCount = ofFeeds.skippedCount + ofEpisodes.skippedCount
        if invalidCount > 0 {
            report.skipped.append(.init(title: nil, reason: "values that make no sense: \(invalidCount)"))
        }
        return report
    }

    /// As ``run(progress:)``, on a copy of an index that is then thrown away.
    static func rehearse(
        _ file: ImportedFile, on copy: IndexFile, configuration: LibraryConfiguration, allowsLocalFiles: Bool,
        progress: RefreshProgress.Handler?
    ) async throws -> ImportReport {
        var configuration = configuration
        configuration.isReadOnly = false
        configuration.credentialStore = configuration.credentialStore.map(DryRunCredentialStore.init)
        let database = try await Database.open(copy, configuration: configuration)
        // The copy must not delete the original's files along with a feed.
        try await database.write { try $0.downloads.forgetAll() }
        let importer = Importer(
            database: database, downloader: FeedDownloader(configuration: configuration), file: file,
            allowsLocalFiles: allowsLocalFiles)
        let report = try await importer.run(progress: progress)
        try await database.close()
        return report
    }

    /// An import keeps a feed that is down, so that no show is lost on the way from another app.
    private func subscribe(to list: OPMLDocument, progress: RefreshProgress.Handler?) async throws -> ImportReport {
        var options = RefreshOptions()
        options.keepsFailedFeeds = true
        let refresher = try Refresher(database: database, downloader: downloader, options: options)
        let all = try await refresher.subscribe(to: list, progress: progress)
        var report = ImportReport(format: file.format)
        report.refresh.isCancelled = all.isCancelled
        var seen: Set<FeedID> = []
        // A feed that is in two folders is listed twice. The entry that added it is the one to report.
        let addedIDs = Set(all.entries.filter { $0.outcome == .subscribed }.compactMap(\.feedID))
        for entry in all.entries {
            guard let id = entry.feedID else {
                report.skipped.append(.init(title: entry.title, reason: entry.error?.reason ?? "it could not be added"))
                continue
            }
            let isRepeat = addedIDs.contains(id) && entry.outcome != .subscribed
            if !isRepeat, seen.insert(id).inserted { report.refresh.entries.append(entry) }
        }
        return report
    }

    private func apply(_ changes: [LibraryChange], to store: Store) throws -> AppliedChanges {
        try ChangeApplier(store: store, isFromOtherApp: file.format != .backup).apply(changes)
    }

    private func subscribeToFiles() async throws -> [RefreshReport.Entry] {
        let missing = try await database.read { store in
            try findSubscriptions(in: store).missing
        }
        let urls = missing.compactMap { $0.key.feedAddress.flatMap(URL.init(string:)) }.filter(\.isFileURL)
        let refresher = try Refresher(database: database, downloader: downloader)
        return try await refresher.subscribe(urls.map { SubscriptionRequest(url: $0) }, progress: nil).entries
    }

    /// A password goes only to the address that it was stored with, and replaces none.
    private func storeMissingCredentials(in store: Store) throws {
        for subscription in file.subscriptions {
            guard let credentials = subscription.credentials, let url = subscription.key.webAddress,
                let record = try SubscriptionResolver(store: store).record(at: url), record.access == nil,
                let source = record.source
            else { continue }
            let location = FeedLocation(url: url, access: .credentials(credentials))
            try SubscriptionEditor(store: store).setLocation(location.moved(to: source), of: record)
        }
    }

    @Sendable private func findSubscriptions(in store: Store) throws
        -> (records: [FeedRecord], missing: [ImportedFile.Subscription])
    {
        let records = try file.subscriptions.map { try SubscriptionResolver(store: store).record(for: $0.key) }
        return (records.compactMap { $0 }, zip(file.subscriptions, records).filter { $1 == nil }.map(\.0))
    }

    private static func omission(of subscription: ImportedFile.Subscription) -> ImportReport.Omission {
        let cause = subscription.key.webAddress == nil ? "it is not on the web" : "it has since been removed here"
        return .init(title: subscription.title, reason: cause + ", and its marks are pending until it is added")
    }

    /// Another app's queue goes behind the library's own.
    private func behindQueuedEpisodes(_ changes: [LibraryChange], in store: Store) throws -> [LibraryChange] {
        guard file.format != .backup else { return changes }
        var offsets: [String: Double] = [:]
        return try changes.map { change in
            guard case .number(let position) = change.value,
                let name = KeyedFields.queues.key(of: ListenerField(rawValue: change.field))
            else { return change }
            let offset = try offsets[name] ?? StoredQueue(name: name, store: store).lastOrder()
            offsets[name] = offset
            var change = change
            change.value = .number(offset + position)
            return change
        }
    }
}
