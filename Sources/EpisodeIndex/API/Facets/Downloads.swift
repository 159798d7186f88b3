import EpisodeKit
import Foundation

/// The library's list of episodes to download, and their files. The list is in the index, and so survives a restart.
///
/// Nothing is fetched outside ``fetch(_:to:)``, ``run()`` and ``keepRunning()``. Cancelling their task stops the work, and
/// a later call resumes it. The calls that take IDs throw ``LibraryError/Code/notFound`` if the library lacks one.
public struct Downloads: Sendable {
    let database: Database
    let configuration: PodcastLibrary.Configuration

    /// The library's download folder. It need not exist yet.
    public var folder: URL {
        let index = database.file.url.resolvingSymlinksInPath()
        let name = index.deletingPathExtension().lastPathComponent + "-downloads"
        return configuration.downloads.folder?.resolvingSymlinksInPath()
            ?? index.deletingLastPathComponent().appendingPathComponent(name, isDirectory: true)
    }

    // MARK: Reading the list

    /// All downloads, in the order in which they were added.
    public func all() async throws -> [EpisodeDownload] { try await database.read(Self.all) }

    /// An episode's download; nil if it has none.
    public func download(of id: EpisodeID) async throws -> EpisodeDownload? {
        try await database.read { try $0.downloads.record(of: id)?.download }
    }

    /// ``all()`` now, and whenever it has changed. Progress shows twice a second, also another process's.
    public func observe() -> LibraryObservation<[EpisodeDownload]> {
        LibraryObservation(database: database) { db in
            let downloads = try Self.all(in: db)
            var region = ObservedRegion()
            region.add([.downloads, .episodes], ofFeeds: nil)
            region.isVolatile = downloads.contains { $0.state == .running }
            return Observed(value: downloads, region: region)
        }
    }

    @Sendable private static func all(in db: Connection) throws -> [EpisodeDownload] {
        try db.downloads.records(in: EpisodeDownload.State.listed).compactMap(\.download)
    }

    // MARK: Changing the list

    /// Puts episodes on the list as manual downloads. One that is paused, failed or missing waits again.
    /// - Parameters:
    ///   - ids: The episodes.
    ///   - chosenFolder: A folder other than the library's, to which any finished file is moved. Only ``remove(_:)``
    ///     deletes a file there.
    /// - Throws: ``LibraryError/Code/invalidArgument`` if an episode has no file on the web. None is then added.
    public func add(_ ids: [EpisodeID], to chosenFolder: URL? = nil) async throws {
        guard chosenFolder?.isFileURL ?? true, folder.isFileURL else {
            throw LibraryError(.invalidArgument, "downloads need a local folder")
        }
        let chosenFolder = chosenFolder?.standardizedFileURL.resolvingSymlinksInPath()
        try await database.write { db in
            let episodes = try ids.map { try db.episodes.existingSummary(id: $0).key }
            for episode in episodes where try db.downloads.record(ofEpisode: episode)?.actualState != .finished {
                _ = try db.media(ofEpisode: episode)
            }
            for episode in episodes { try add(episode, to: chosenFolder, in: db) }
        }
    }

    /// Stops downloads, in whichever process they run, and keeps what they have. A finished one is passed over.
    public func pause(_ ids: [EpisodeID]) async throws {
        try await change(ids, in: [.waiting, .running, .failed]) { record in
            record.state = .paused
            record.retryAfter = nil
        }
    }

    /// Has paused and failed downloads wait for their turn again. Any other is passed over.
    public func resume(_ ids: [EpisodeID]) async throws {
        try await change(ids, in: [.paused, .failed]) { record in
            record.state = .waiting
            record.forgetFailures()
        }
    }

    /// Cancels downloads and deletes their files, unless those have been changed. No policy fetches the episodes again
    /// until they are queued anew.
    /// - Throws: ``LibraryError/Code/storageFailed`` if a file cannot be deleted.
    public func remove(_ ids: [EpisodeID]) async throws {
        try await database.write { db in
            for case let record? in try ids.map(db.downloads.record(of:)) {
                try db.downloads.remove(record, as: .removedByListener)
            }
        }
    }

    // MARK: Fetching

    /// Adds episodes as ``add(_:to:)`` does, and fetches only those. Returns them once each is finished, failed or paused.
    /// - Throws: What ``add(_:to:)`` and ``run()`` throw. One download's failure is in its entry instead.
    @discardableResult
    public func fetch(_ ids: [EpisodeID], to chosenFolder: URL? = nil) async throws -> [EpisodeDownload] {
        try await add(ids, to: chosenFolder)
        let keys = try await database.read { db in Set(try ids.compactMap { try db.downloads.record(of: $0)?.key }) }
        _ = try await DownloadRunner(database: database, configuration: configuration, only: keys).run()
        return try await downloads(keys: keys)
    }

    /// Applies the ``policy()``, and fetches all that waits. Returns the downloads that it has tried.
    /// - Throws: ``LibraryError/Code/diskFull``; ``LibraryError/Code/downloadFailed`` if the transport is no
    ///   `StreamingHTTPTransport`; or `CancellationError`. What is unfinished then goes on waiting.
    @discardableResult
    public func run() async throws -> [EpisodeDownload] {
        try await applyPolicy()
        let runner = DownloadRunner(database: database, configuration: configuration, afterEachAttempt: applyQuota)
        let tried = try await runner.run()
        return try await downloads(keys: tried)
    }

    /// As ``run()``, but goes on with whatever is added, queued, played or brought by a refresh. Start it once, in a task
    /// of its own. It rests while writes are suspended, and returns when that task is cancelled or the library is closed.
    /// - Throws: What ``run()`` does, such as ``LibraryError/Code/diskFull``. Start it again when there is room.
    public func keepRunning() async throws {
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
        try await applyPolicy()
        try await withThrowingTaskGroup(of: Void.self) { group in
            group.addTask { _ = try await runner.run() }
            group.addTask {
                let changes = database.observe(PolicyEnforcer.topics) { try $0.revisions.latest() }
                for try await _ in changes { try await applyPolicy() }
            }
            defer { group.cancelAll() }
            try await group.next()
        }
    }

    /// Only a quota depends on how a download has ended.
    @Sendable private func applyQuota() async throws {
        if try await policy().maximumBytes != nil { try await applyPolicy() }
    }

    private func downloads(keys: Set<RowKey>) async throws -> [EpisodeDownload] {
        try await database.read { db in try keys.sorted().compactMap { try db.downloads.record(key: $0)?.download } }
    }

    private func change(
        _ ids: [EpisodeID], in states: [EpisodeDownload.State],
        _ change: @escaping @Sendable (inout DownloadRecord) -> Void
    ) async throws {
        try await database.write { db in
            for case var record? in try ids.map(db.downloads.record(of:)) where states.contains(record.state) {
                change(&record)
                try db.downloads.save(record)
            }
        }
    }

    private func add(_ episode: RowKey, to chosenFolder: URL?, in db: Connection) throws {
        let existing = try db.downloads.record(ofEpisode: episode)
        let newFolder = chosenFolder?.path == existing?.folder.path ? nil : chosenFolder
        let isUsable =
            existing?.actualState == .finished
            || (newFolder == nil && EpisodeDownload.State.unfinished.contains { $0 == existing?.state })
        guard var record = existing, isUsable else {
            return try db.downloads.add(
                episode: episode, folder: chosenFolder ?? folder, isChosen: chosenFolder != nil, isManual: true)
        }
        if let newFolder, let file = record.file {
            record.file = try file.moved(to: newFolder)
            record.partURL = PartFile.newURL(in: newFolder)
        }
        if chosenFolder != nil { record.isInChosenFolder = true }
        if record.state == .paused || record.state == .failed { record.state = .waiting }
        record.isManual = true
        record.decidedAt = Date()
        record.forgetFailures()
        try db.downloads.save(record)
    }
}

extension PodcastLibrary {
    /// The episodes' audio and video files.
    public var downloads: Downloads { Downloads(database: database, configuration: configuration) }
}
