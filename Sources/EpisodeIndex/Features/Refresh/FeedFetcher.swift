import EpisodeBase
import EpisodeKit
import Foundation

/// Reads a feed from its file or its server, and follows its moves and pages. It stores nothing.
///
/// Links in a file are never fetched, and nothing that a server says leads to a file.
struct FeedFetcher: Sendable {
    /// What is known of a feed from the last time.
    struct History: Sendable {
        var validators = Validators()
        var pendingMove: PendingMove?
        /// Loads the feed's current episodes, which only a move needs.
        var episodes: @Sendable () async throws -> [EpisodeClues] = { [] }
    }

    let downloader: FeedDownloader
    let maximumPages: Int

    func fetch(_ location: FeedLocation, history: History = History()) async throws -> FetchedFeed {
        if location.url.isFileURL {
            return FetchedFeed(try await downloader.read(file: location, known: history.validators))
        }
        guard location.url.isWebAddress else {
            throw LibraryError(.invalidArgument, "a feed's address must be an http, https or file URL")
        }

        // Further pages and a pending address may have changed even if the first document has not.
        let needsDocument = maximumPages > 1 || history.pendingMove != nil
        let moves = MoveFollower(downloader: downloader, pendingMove: history.pendingMove)
        let download: FeedDownload
        do {
            download = try await downloader.download(location, known: needsDocument ? Validators() : history.validators)
        } catch {
            guard let death = FeedDeath(error),
                let fetched = try await moves.fallBack(from: location, after: death, currentEpisodes: history.episodes)
            else { throw error }
            return fetched
        }
        var fetched = try await moves.followRedirect(of: download, currentEpisodes: history.episodes)
        fetched = try await moves.followAnnouncements(from: fetched, requestedAt: location.url)
        try await appendPages(to: &fetched)
        return fetched
    }

    /// Whether a subscription's address no longer gives its feed, so that the show may go on at `successor`.
    func isDead(_ location: FeedLocation, replacedBy successor: FeedLocation) async throws -> Bool {
        if location.url.isFileURL {
            return await DispatchQueue.global().run { !FileManager.default.fileExists(atPath: location.url.path) }
        }
        // Adding a file never leads to the network, and a saved copy of a feed is not its new home.
        guard !successor.url.isFileURL else { return false }
        let losesSecret = location.losesSecret(to: successor)
        do {
            return try await downloader.download(location).permanentURL == successor.url && !losesSecret
        } catch {
            try Task.checkCancellation()
            guard let death = FeedDeath(error) else { return false }
            // A members' server that is down for an hour, or refuses one request, must not cost the token.
            let mayPass = death == .vanished || death == .lockedOut
            return !(mayPass && losesSecret)
        }
    }

    private func appendPages(to fetched: inout FetchedFeed) async throws {
        guard let home = fetched.location else { return }
        var visited: Set = [home.url]
        while visited.count < maximumPages, let next = fetched.parsed?.feed.nextPageURL.map(home.moved) {
            guard visited.insert(next.url).inserted else { return }
            fetched.mayLackEpisodes = true
            do {
                guard let page = try await downloader.download(next).parsed else { return }
                fetched.parsed?.feed.append(page: page.feed)
            } catch {
                try Task.checkCancellation()
                fetched.pageError = LibraryError(wrapping: error, from: next.url)
                return
            }
        }
    }
}
