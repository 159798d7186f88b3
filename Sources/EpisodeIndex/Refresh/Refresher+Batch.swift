import Foundation

extension Refresher {
    /// Runs several jobs at once. One feed's failure is only its own entry in the report.
    func run(_ jobs: [Job], progress: RefreshProgress.Handler?) async throws -> RefreshReport {
        var batch = self
        batch.isInBatch = true
        let report = await batch.runSideBySide(jobs, progress: progress)
        try await database.waitForDisk()
        return report
    }

    private func runSideBySide(_ jobs: [Job], progress: RefreshProgress.Handler?) async -> RefreshReport {
        var entries = [RefreshReport.Entry?](repeating: nil, count: jobs.count)
        await withTaskGroup(of: Numbered<RefreshReport.Entry?>.self) { group in
            var waiting = Self.interleavedByHost(jobs)[...]
            func startNextJob() {
                guard !Task.isCancelled, let index = waiting.popFirst() else { return }
                group.addTask { Numbered(value: try? await run(jobs[index]), index: index) }
            }
            let width = max(fetcher.downloader.configuration.maximumConcurrentFeeds, 1)
            for _ in 0..<min(width, jobs.count) { startNextJob() }

            var completedCount = 0
            while let finished = await group.next() {
                startNextJob()
                guard let entry = finished.value else { continue }
                entries[finished.index] = entry
                completedCount += 1
                progress?(RefreshProgress(completedCount: completedCount, totalCount: jobs.count, latest: entry))
            }
        }
        return RefreshReport(entries: entries.compactMap { $0 }, isCancelled: entries.contains(nil))
    }

    /// The jobs' indexes, with each host's first feed before any host's second, so that one slow host does not hold up
    /// all the others.
    private static func interleavedByHost(_ jobs: [Job]) -> [Int] {
        var countByHost: [FeedHost: Int] = [:]
        var turns: [Int] = []
        for job in jobs {
            let host = FeedHost(job.url)
            if let host { countByHost[host, default: 0] += 1 }
            turns.append(host.flatMap { countByHost[$0] } ?? 0)
        }
        return jobs.indices.sorted { turns[$0] < turns[$1] }
    }
}
