import EpisodeKit
import Foundation

/// Works through the list of downloads. Any number of runners, in any process, may do so at once.
struct DownloadRunner: Sendable {
    let database: Database
    let configuration: PodcastLibrary.Configuration
    /// The downloads to work on, by their keys; nil for all.
    var only: Set<RowKey>?
    /// Whether to wait for more work when there is none.
    var keepsRunning = false
    var afterEachAttempt: @Sendable () async throws -> Void = {}

    private static let mostWorkers = 64

    private var width: Int { min(max(configuration.downloads.maximumConcurrentDownloads, 1), Self.mostWorkers) }

    /// Returns the keys of the downloads that it has tried.
    func run() async throws -> Set<RowKey> {
        try await withThrowingTaskGroup(of: Set<RowKey>.self) { group in
            for _ in 0..<width { group.addTask(operation: work) }
            return try await group.reduce(into: []) { $0.formUnion($1) }
        }
    }

    @Sendable private func work() async throws -> Set<RowKey> {
        var tried: Set<RowKey> = []
        for await _ in database.writeSignal.wakeUps() {
            // Looking first spares a write, which would wake every worker again.
            while try await database.read({ try next(in: $0) != nil }) {
                guard let claim = try await database.write(claimNext) else { break }
                tried.insert(claim.key)
                guard let download = claim.download else { continue }
                try await DownloadAttempt(download, database: database, configuration: configuration).run()
                try await afterEachAttempt()
            }
            if !keepsRunning, try await database.read({ try !hasWorkLeft(in: $0) }) { return tried }
        }
        try Task.checkCancellation()
        throw LibraryError.closed(at: database.file.path)
    }

    private func hasWorkLeft(in db: Connection) throws -> Bool {
        try db.downloads.records(in: [.waiting, .running]).contains(where: isWanted)
    }

    private func isWanted(_ record: DownloadRecord) -> Bool { only?.contains(record.key) ?? true }

    /// Nil if nothing is due, or enough is running. What a listener has asked for comes before what a policy has.
    private func next(in db: Connection) throws -> DownloadRecord? {
        let records = try db.downloads.records(in: [.waiting, .running, .failed])
        guard records.count(where: { $0.actualState == .running }) < width else { return nil }
        let due = records.filter { isWanted($0) && $0.retryAt ?? .distantPast <= Date() }
        return (due.filter(\.isManual) + due).first { !PartFile.isInUse(at: $0.partURL) }
    }

    /// The download is nil if it has ended without a request.
    @Sendable private func claimNext(in db: Connection) throws -> (key: RowKey, download: ClaimedDownload?)? {
        guard var record = try next(in: db), let episode = record.episode else { return nil }
        if record.file?.isUnchanged == true {
            // The process was killed just after it had named the file.
            record.state = .finished
            record.forgetFailures()
        } else {
            do {
                return try ClaimedDownload(record, episode: episode.key, in: db).map { (record.key, $0) }
            } catch let error as LibraryError where error.code != .diskFull {
                DownloadFailure(error, fetching: record.partURL)
                    .apply(to: &record, madeProgress: false, limits: configuration.downloads)
            }
        }
        try db.downloads.save(record)
        return (record.key, nil)
    }
}
