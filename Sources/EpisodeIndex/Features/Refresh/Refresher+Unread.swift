import EpisodeKit

extension Refresher {
    /// Fetches those of the feeds that have never been read, and gives the others an entry as unchanged.
    /// - Parameter addedIDs: The feeds to report as newly subscribed to.
    func fetchUnread(_ records: [FeedRecord], addedIDs: [FeedID], progress: RefreshProgress.Handler?) async throws
        -> RefreshReport
    {
        var seen: Set<RowKey> = []
        let records = records.filter { seen.insert($0.key).inserted }
        let unread = records.filter { $0.refreshedAt == nil }
        var report = try await run(unread.map(Job.refresh), progress: progress)

        let added = Set(addedIDs)
        for (index, entry) in report.entries.enumerated() where entry.outcome != .failed {
            if entry.feedID.map(added.contains) == true { report.entries[index].outcome = .subscribed }
        }
        report.entries += records.filter { $0.refreshedAt != nil }.map { RefreshReport.Entry($0, outcome: .unchanged) }
        return report
    }
}
