import EpisodeKit
import Foundation

/// Decides when downloads are fetched, and when the policy is applied between them.
struct DownloadScheduler: Sendable {
    let list: DownloadList

    private var database: Database { list.database }
    private var configuration: LibraryConfiguration { list.configuration }

    func fetch(_ ids: [EpisodeID], to chosenFolder: URL?) async throws -> [EpisodeDownload] {
        try await list.add(ids, to: chosenFolder)
        let keys = try await database.read { store in
            Set(try ids.compactMap { try store.downloads.record(of: $0)?.key })
        }
        _ = try await DownloadRunner(database: database, configuration: configuration, only: keys).run()
        return try await downloads(keys: keys)
    }

    func run() async throws -> [EpisodeDownload] {
        try await list.applyPolicy()
        let runner = DownloadRunner(database: database, configuration: configuration, afterEachAttempt: applyQuota)
        let tried = try await runner.run()
        return try await downloads(keys: tried)
    }

    func keepRunning() async throws {
        for await _ in database.writeSignal.wakeUps() where !database.suspension.isRequested {
            do {
                return try await runUntilStopped()
            } catch let error as LibraryError where error.code == .suspended {
                continue
            } catch  where error is CancellationError || (error as? LibraryError)?.code == .closed {
                return
            }
        }
    }

    private func runUntilStopped() async throws {
        let runner = DownloadRunner(
            database: database, configuration: configuration, keepsRunning: true, afterEachAttempt: applyQuota)
        try await list.applyPolicy()
        try await withThrowingTaskGroup(of: Void.self) { group in
            group.addTask { _ = try await runner.run() }
            group.addTask {
                let changes = database.observe(PolicyEnforcer.topics) { try $0.revisions.latest() }
                for try await _ in changes { try await list.applyPolicy() }
            }
            defer { group.cancelAll() }
            try await group.next()
        }
    }

    /// Only a quota depends on how a download has ended.
    @Sendable private func applyQuota() async throws {
        if try await database.read({ try $0.downloads.policy() }).maximumBytes != nil { try await list.applyPolicy() }
    }

    private func downloads(keys: Set<RowKey>) async throws -> [EpisodeDownload] {
        try await database.read { store in
            try keys.sorted().compactMap { try store.downloads.record(key: $0)?.download }
        }
    }
}
