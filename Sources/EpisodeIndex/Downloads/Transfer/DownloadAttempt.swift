import EpisodeHTTP
import Foundation

/// Tries once to finish a download, and stores what came of it.
final class DownloadAttempt: Sendable {
    private let download: ClaimedDownload
    private let database: Database
    private let configuration: PodcastLibrary.Configuration
    private let madeProgress = Guarded(false)

    init(_ download: ClaimedDownload, database: Database, configuration: PodcastLibrary.Configuration) {
        self.download = download
        self.database = database
        self.configuration = configuration
    }

    /// The headers of every request for an episode. Ranges of a compressed reply would not fit together.
    static func headers(userAgent: String) -> [String: String] {
        ["User-Agent": userAgent, "Accept": "*/*", "Accept-Encoding": "identity"]
    }

    /// A failure of this download is stored, and not thrown.
    /// - Throws: What must stop all downloads: `CancellationError`, a full disk, a transport that cannot stream, or an
    ///   index that cannot be written. The download is then left waiting.
    func run() async throws {
        defer { download.part.unlock() }
        do {
            if try await fetchUnlessStopped() { try await download.complete(in: database) }
            try await endAttempt { _ in }
        } catch is CancellationError {
            try await endAttempt { $0.state = .waiting }
            throw CancellationError()
        } catch {
            try await handle(DownloadFailure(error, fetching: download.location.url))
        }
    }

    private func handle(_ failure: DownloadFailure) async throws {
        let error = failure.error
        guard error.code == .diskFull || error.transportError?.code == .unsupportedRequest else {
            return try await endAttempt { [self] record in
                failure.apply(to: &record, madeProgress: madeProgress.withLock { $0 }, limits: configuration.downloads)
            }
        }
        // The index may be on the same disk, and needs room to note even this.
        if error.code == .diskFull { PartFile.delete(at: download.part.url) }
        try await endAttempt { record in
            record.state = .waiting
            record.error = error
        }
        throw error
    }

    /// A part that cannot be resumed is not left lying about.
    private func endAttempt(_ update: @escaping @Sendable (inout DownloadRecord) -> Void) async throws {
        try await database.write { [download] db in
            let record = try db.downloads.record(key: download.record.key)
            let resumption = Resumption(
                partSize: download.part.size, validator: record?.validator, totalBytes: record?.totalBytes)
            if resumption == nil { PartFile.delete(at: download.part.url) }
            try db.downloads.updateRunning(download.record.key, update)
        }
    }

    /// Returns false if the download was paused or removed first, by any process.
    private func fetchUnlessStopped() async throws -> Bool {
        try await withThrowingTaskGroup(of: Bool.self) { group in
            group.addTask {
                try await self.fetch()
                return true
            }
            group.addTask {
                try await self.waitUntilStopped()
                return false
            }
            defer { group.cancelAll() }
            return try await group.next() ?? false
        }
    }

    private func waitUntilStopped() async throws {
        for await _ in database.writeSignal.wakeUps() {
            let record = try await database.read { [key = download.record.key] in try $0.downloads.record(key: key) }
            if record?.state != .running || record?.episode == nil { return }
        }
        throw CancellationError()
    }

    private func fetch() async throws {
        let resumption = Resumption(
            partSize: download.part.size, validator: download.record.validator, totalBytes: download.record.totalBytes)
        do {
            try await fetch(resuming: resumption)
        } catch is MediaReceiver.Doubt {
            try await fetch(resuming: nil)
        }
    }

    private func fetch(resuming resumption: Resumption?) async throws {
        let location = download.location
        var request = StreamingRequest(
            url: location.url, headers: TransportHeaders(Self.headers(userAgent: configuration.userAgent)))
        request.stallTimeout = configuration.timeout
        resumption?.apply(to: &request)
        let receiver = MediaReceiver(
            for: location.url, part: download.part, resumption: resumption, limits: configuration.downloads,
            willBeginCopy: storeValidator)
        defer { madeProgress.withLock { $0 = receiver.hasExtendedPart } }

        // One of a host's turns is left for feeds and artwork, which would otherwise wait for whole episodes.
        let requestsPerHost = max(configuration.maximumRequestsPerHost, 1) - 1
        let client = HTTPClient(transport: configuration.transport, requestsPerHost: requestsPerHost)
        try await client.send(request, credentials: location.credentials) { url in
            receiver.url = url
            return receiver
        }
        try receiver.finish()
    }

    /// It is stored before the first byte, so that a part never has the validator of another copy.
    private func storeValidator(of head: ResponseHead) throws {
        try database.writeBlocking { db in
            guard var record = try db.downloads.record(key: download.record.key) else { return }
            record.validator = head.validator
            record.totalBytes = head.fileSize
            record.file = nil
            try db.downloads.save(record)
        }
    }
}
