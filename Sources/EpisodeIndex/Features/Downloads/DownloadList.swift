import EpisodeBase
import EpisodeKit
import Foundation

/// Reads and changes the list of downloads. It fetches nothing.
struct DownloadList: Sendable {
    let database: Database
    let configuration: LibraryConfiguration

    var folder: URL {
        let index = database.file.url.resolvingSymlinksInPath()
        let name = index.deletingPathExtension().lastPathComponent + "-downloads"
        return configuration.downloads.folder?.resolvingSymlinksInPath()
            ?? index.deletingLastPathComponent().appendingPathComponent(name, isDirectory: true)
    }

    @Sendable static func all(in store: Store) throws -> [EpisodeDownload] {
        try store.downloads.records(in: EpisodeDownload.State.listed).compactMap(\.download)
    }

    func download(of id: EpisodeID) async throws -> EpisodeDownload? {
        try await database.read { try $0.episodes.key(for: id).flatMap($0.downloads.record(ofEpisode:))?.download }
    }

    func observe() -> LibraryObservation<[EpisodeDownload]> {
        LibraryObservation(database: database) { store in
            let downloads = try Self.all(in: store)
            var region = ObservedRegion()
            region.add([.downloads, .episodes], ofFeeds: nil)
            region.isVolatile = downloads.contains { $0.state == .running }
            return Observed(value: downloads, region: region)
        }
    }

    /// - Parameter chosenFolder: Nil for the library's own.
    func add(_ ids: [EpisodeID], to chosenFolder: URL?) async throws {
        guard chosenFolder?.isFileURL ?? true, folder.isFileURL else {
            throw LibraryError(.invalidArgument, "downloads need a local folder")
        }
        let chosenFolder = chosenFolder?.standardizedFileURL.resolvingSymlinksInPath()
        let misplaced = try await database.writeAndDeleteFiles { store in
            var seen: Set<EpisodeID> = []
            let episodes = try ids.filter { seen.insert($0).inserted }.map(store.episodes.existingKey)
            return try episodes.compactMap { try add($0, to: chosenFolder, in: store) }
        }
        guard let chosenFolder else { return }
        for record in misplaced { try await move(record, to: chosenFolder) }
    }

    func pause(_ ids: [EpisodeID]) async throws {
        try await change(ids, in: [.waiting, .running, .failed]) { record in
            record.state = .paused
            record.retryAfter = nil
        }
    }

    func resume(_ ids: [EpisodeID]) async throws {
        try await change(ids, in: [.paused, .failed]) { record in
            record.state = .waiting
            record.forgetFailures()
        }
    }

    /// The finished files go first, so that one which cannot be deleted is an error and stays on the list.
    func remove(_ ids: [EpisodeID]) async throws {
        try database.checkIsWritable()
        let records = try await database.readIgnoringCancellation { try ids.compactMap($0.downloads.record(of:)) }
        let files = records.filter { $0.state == .finished }.compactMap(\.file)
        try await DispatchQueue.global().run { for file in files { try file.deleteIfUnchanged() } }
        try await database.writeAndDeleteFiles { store in
            for case let record? in try ids.map(store.downloads.record(of:)) {
                try store.downloads.remove(record, as: .removedByListener)
            }
        }
    }

    func applyPolicy() async throws {
        try await database.writeAndDeleteFiles { try PolicyEnforcer(store: $0, folder: folder).apply() }
    }

    private func change(
        _ ids: [EpisodeID], in states: [EpisodeDownload.State],
        _ change: @escaping @Sendable (inout DownloadRecord) -> Void
    ) async throws {
        try await database.write { store in
            for case var record? in try ids.map(store.downloads.record(of:)) where states.contains(record.state) {
                change(&record)
                try store.downloads.save(record)
            }
        }
    }

    /// Returns the download if it is finished in another folder than the chosen one.
    private func add(_ episode: RowKey, to chosenFolder: URL?, in store: Store) throws -> DownloadRecord? {
        let existing = try store.downloads.record(ofEpisode: episode)
        let isFinished = existing?.actualState == .finished
        // This throws for an episode that has nothing to download.
        if !isFinished { _ = try store.media(ofEpisode: episode) }
        let isInRightFolder = chosenFolder == nil || chosenFolder?.path == existing?.folder.path
        let canGoOn = isInRightFolder && EpisodeDownload.State.unfinished.contains { $0 == existing?.state }
        guard var record = existing, isFinished || canGoOn else {
            try store.downloads.add(
                episode: episode, folder: chosenFolder ?? folder, isChosen: chosenFolder != nil, isManual: true)
            return nil
        }
        if chosenFolder != nil, isInRightFolder { record.isInChosenFolder = true }
        if record.state == .paused || record.state == .failed { record.state = .waiting }
        record.isManual = true
        record.decidedAt = store.now
        record.forgetFailures()
        try store.downloads.save(record)
        return isInRightFolder ? nil : record
    }

    /// The original is deleted only once the row names the copy, so the row has a whole file whenever this is stopped.
    private func move(_ record: DownloadRecord, to chosenFolder: URL) async throws {
        guard let original = record.file else { return }
        let copy = try await DispatchQueue.global().run { try original.copied(to: chosenFolder) }
        try await database.writeAndDeleteFiles { store in
            guard var current = try store.downloads.record(key: record.key), current.file == original else { return }
            try store.downloads.discardFiles(of: current)
            current.file = copy
            current.partURL = PartFile.newURL(in: chosenFolder)
            current.isInChosenFolder = true
            try store.downloads.save(current)
        }
    }
}
