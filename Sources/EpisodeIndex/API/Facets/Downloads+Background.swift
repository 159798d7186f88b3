import EpisodeBase
import EpisodeHTTP
import EpisodeKit
import Foundation

extension Downloads {

    /// Applies the ``policy()``, and returns what is due to be fetched. Each is listed until it is handed to
    /// ``finish(_:withFileAt:head:)`` or ``fail(_:reason:)``, so leave out those that your session already has.
    public func pendingRequests() async throws -> [DownloadRequest] {
        try await AppDownloads(list: list).pendingRequests()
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
        try await AppDownloads(list: list).finish(id, withFileAt: fileURL, head: head)
    }

    /// Notes that the app's request got no reply. The download is due again after a pause, as the library's own are.
    /// - Parameters:
    ///   - id: An episode whose download is unfinished and is not running.
    ///   - reason: Goes into the download's ``EpisodeDownload/error``.
    /// - Throws: ``LibraryError/Code/invalidArgument`` if no such download waits.
    public func fail(_ id: EpisodeID, reason: String) async throws {
        try await AppDownloads(list: list).fail(id, reason: reason)
    }

}
