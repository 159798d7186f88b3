// Not compiled against an Apple SDK; see README.md.

import EpisodeHTTP
import EpisodeIndex
import EpisodeKit
import Foundation

/// Fetches the library's downloads with a background session, which goes on while the app is suspended.
///
/// Make one at launch, and call `startPending()` after each refresh and each `downloads.add`. In SwiftUI, add
/// `.backgroundTask(.urlSession(BackgroundDownloader.identifier)) { await downloader.finishEvents() }` to your scene.
actor BackgroundDownloader {
    static let identifier = "episode-downloads"

    private let library: PodcastLibrary
    private let delegate: BackgroundDelegate
    private let session: URLSession

    init(library: PodcastLibrary) {
        self.library = library
        delegate = BackgroundDelegate(library: library)
        session = URLSession(
            configuration: .background(withIdentifier: Self.identifier), delegate: delegate, delegateQueue: nil)
    }

    func startPending() async throws {
        let requests = try await library.downloads.pendingRequests()
        let started = Set(await session.allTasks.compactMap(\.taskDescription))
        for pending in requests where !started.contains(pending.id.rawValue) {
            var request = URLRequest(url: pending.url)
            request.allHTTPHeaderFields = pending.headers
            request.allowsExpensiveNetworkAccess = pending.allowsExpensiveNetworkAccess
            request.allowsConstrainedNetworkAccess = pending.allowsConstrainedNetworkAccess
            let task = session.downloadTask(with: request)
            task.taskDescription = pending.id.rawValue
            task.resume()
        }
    }

    /// Returns once the library has the files for which the system has woken the app. If your app suspends writes in
    /// the background, do so again afterwards.
    func finishEvents() async {
        for await _ in delegate.eventsEnded { break }
        await withCheckedContinuation { continuation in
            delegate.handovers.notify(queue: .global()) { continuation.resume() }
        }
    }
}

private final class BackgroundDelegate: NSObject, URLSessionDownloadDelegate, Sendable {
    let handovers = DispatchGroup()
    let eventsEnded: AsyncStream<Void>
    private let endEvents: AsyncStream<Void>.Continuation
    private let library: PodcastLibrary

    init(library: PodcastLibrary) {
        self.library = library
        (eventsEnded, endEvents) = AsyncStream.makeStream(bufferingPolicy: .bufferingNewest(1))
    }

    func urlSession(
        _ session: URLSession, downloadTask task: URLSessionDownloadTask, didFinishDownloadingTo location: URL
    ) {
        guard let id = task.taskDescription.map(EpisodeID.init(rawValue:)),
            let response = task.response as? HTTPURLResponse
        else { return }
        let headers = response.allHeaderFields as? [String: String] ?? [:]
        let head = ResponseHead(status: response.statusCode, headers: TransportHeaders(headers))
        // The system deletes its file when this method returns.
        let fileURL = FileManager.default.temporaryDirectory.appendingPathComponent(UUID().uuidString)
        guard (try? FileManager.default.moveItem(at: location, to: fileURL)) != nil else { return }
        handovers.enter()
        Task {
            // An app that suspends writes in the background has been woken for this.
            library.resumeWrites()
            // A refusal is stored with the download, where the app's list of downloads shows it.
            _ = try? await library.downloads.finish(id, withFileAt: fileURL, head: head)
            try? FileManager.default.removeItem(at: fileURL)
            handovers.leave()
        }
    }

    func urlSession(_ session: URLSession, task: URLSessionTask, didCompleteWithError error: (any Error)?) {
        guard let error, let id = task.taskDescription.map(EpisodeID.init(rawValue:)) else { return }
        handovers.enter()
        Task {
            library.resumeWrites()
            try? await library.downloads.fail(id, reason: error.localizedDescription)
            handovers.leave()
        }
    }

    /// A feed's password goes only to the host that the library has named, and only once.
    func urlSession(_ session: URLSession, task: URLSessionTask, didReceive challenge: URLAuthenticationChallenge) async
        -> (URLSession.AuthChallengeDisposition, URLCredential?)
    {
        let space = challenge.protectionSpace
        guard space.authenticationMethod == NSURLAuthenticationMethodHTTPBasic, challenge.previousFailureCount == 0,
            let pending = try? await library.downloads.pendingRequests().first(where: {
                $0.id.rawValue == task.taskDescription
            }),
            pending.url.host == space.host, let credentials = pending.credentials
        else { return (.performDefaultHandling, nil) }
        return (
            .useCredential, URLCredential(user: credentials.user, password: credentials.password, persistence: .none)
        )
    }

    func urlSessionDidFinishEvents(forBackgroundURLSession session: URLSession) { endEvents.yield() }
}
