import EpisodeBase
import EpisodeHTTP
import EpisodeKit
import Foundation

/// What an app needs to fetch an episode by itself, as with a background `URLSession`.
public struct DownloadRequest: Sendable, Hashable, Identifiable {
    /// The episode.
    public let id: EpisodeID
    /// The address in the feed, without a user name or password.
    public let url: URL
    /// The headers to send. None of them is secret.
    public let headers: [String: String]
    /// To answer a challenge from the host of ``url``, and from no other.
    public let credentials: Credentials?
    /// For the `URLRequest`'s property of this name. See ``DownloadConfiguration/allowsAutomaticOnExpensiveNetworks``.
    public let allowsExpensiveNetworkAccess: Bool
    /// For the `URLRequest`'s property of this name. See ``DownloadConfiguration/allowsAutomaticOnConstrainedNetworks``.
    public let allowsConstrainedNetworkAccess: Bool

    init(_ request: StreamingRequest, for id: EpisodeID, credentials: Credentials?) {
        self.id = id
        url = request.url
        headers = request.headers.dictionary
        self.credentials = credentials
        allowsExpensiveNetworkAccess = request.allowsExpensiveNetworkAccess
        allowsConstrainedNetworkAccess = request.allowsConstrainedNetworkAccess
    }
}

extension Downloads {
    private static let bytesCopiedAtOnce = 1 << 20

    /// Applies the ``policy()``, and returns what is due to be fetched. Each is listed until it is handed to
    /// ``finish(_:withFileAt:head:)`` or ``fail(_:reason:)``, so leave out those that your session already has.
    public func pendingRequests() async throws -> [DownloadRequest] {
        try await applyPolicy()
        return try await database.read { db in
            try db.downloads.dueRecords().compactMap { record in
                guard record.actualState != .running,
                    let episode = record.episode, let location = try? db.media(ofEpisode: episode.key).location
                else { return nil }
                do {
                    let credentials = try location.credentials(from: configuration.credentialStore)
                    let request = configuration.mediaRequest(for: location.url, isAutomatic: !record.isManual)
                    return DownloadRequest(request, for: episode.id, credentials: credentials)
                } catch {
                    // It stays on the list until its password can be read, and must not hold up the others.
                    return nil
                }
            }
        }
    }

    /// Takes a file that the app has fetched. It is checked as the library's own downloads are, and then moved.
    /// - Parameters:
    ///   - id: An episode whose download is unfinished and is not running.
    ///   - fileURL: The reply's whole body. If it is refused, it is left where it is.
    ///   - head: The reply's status and headers.
    /// - Throws: ``LibraryError`` if the file is not the whole episode, which is also stored as the download's failure;
    ///   ``LibraryError/Code/invalidArgument`` if no such download waits.
    @discardableResult
    public func finish(_ id: EpisodeID, withFileAt fileURL: URL, head: ResponseHead) async throws -> EpisodeDownload {
        try await database.suspension.stopping { try await take(fileURL, with: head, for: id) }
    }

    /// Notes that the app's request got no reply. The download is due again after a pause, as the library's own are.
    /// - Parameters:
    ///   - id: An episode whose download is unfinished and is not running.
    ///   - reason: Goes into the download's ``EpisodeDownload/error``.
    /// - Throws: ``LibraryError/Code/invalidArgument`` if no such download waits.
    public func fail(_ id: EpisodeID, reason: String) async throws {
        try await database.suspension.stopping {
            let download = try await claim(id)
            defer { download.part.unlock() }
            let error = TransportError(.connectionFailed, host: download.location.url.host, reason: reason)
            _ = try await noteFailure(error, of: download)
        }
    }

    private func noteFailure(_ error: any Error, of download: ClaimedDownload) async throws -> LibraryError {
        let failure = DownloadFailure(error, fetching: download.location.url)
        PartFile.delete(at: download.part.url)
        try await database.write { [key = download.record.key] db in
            _ = try db.downloads.updateRunning(key) {
                failure.apply(to: &$0, madeProgress: false, limits: configuration.downloads)
            }
        }
        return failure.error
    }

    private func take(_ fileURL: URL, with head: ResponseHead, for id: EpisodeID) async throws -> EpisodeDownload {
        let download = try await claim(id)
        defer { download.part.unlock() }
        let key = download.record.key
        do {
            try await DispatchQueue.global().run { try copy(fileURL, with: head, into: download) }
            try await download.complete(in: database)
        } catch {
            throw try await noteFailure(error, of: download)
        }
        let finished = try await database.readIgnoringCancellation { try $0.downloads.record(key: key)?.download }
        guard let finished, finished.state == .finished else { throw Self.notWaiting(id) }
        try? FileManager.default.removeItem(at: fileURL)
        return finished
    }

    private func claim(_ id: EpisodeID) async throws -> ClaimedDownload {
        // Whoever looks at the download's state holds its lock for a moment, so a refusal is not yet an answer.
        while true {
            let download = try await database.write { db in
                guard let record = try db.downloads.record(of: id), let episode = record.episode,
                    [.waiting, .paused, .failed].contains(record.actualState)
                else { throw Self.notWaiting(id) }
                return try ClaimedDownload(record, episode: episode.key, in: db)
            }
            if let download { return download }
            try await Task.sleep(nanoseconds: 10_000_000)
        }
    }

    /// The file goes the way of a reply, and so through the same checks.
    private func copy(_ fileURL: URL, with head: ResponseHead, into download: ClaimedDownload) throws {
        guard let file = FileHandle(forReadingAtPath: fileURL.path), FileKind(at: fileURL.path) == .regularFile else {
            throw LibraryError(.storageFailed, "the downloaded file cannot be read", source: fileURL.path)
        }
        defer { try? file.close() }
        var head = head
        // A session that has resumed by itself reports the last range, and hands over the whole.
        if head.status == 206, let total = head.contentRange?.total {
            head.headers["Content-Range"] = "bytes 0-\(total - 1)/\(total)"
        }
        let receiver = MediaReceiver(
            for: download.location.url, part: download.part, resumption: nil, limits: configuration.downloads
        ) { _ in }
        try receiver.receive(head: head)
        while let bytes = try file.read(upToCount: Self.bytesCopiedAtOnce), !bytes.isEmpty {
            try receiver.receive(body: bytes)
        }
        try receiver.finish()
    }

    private static func notWaiting(_ id: EpisodeID) -> LibraryError {
        LibraryError(.invalidArgument, "no download of the episode \(id) is waiting")
    }
}
