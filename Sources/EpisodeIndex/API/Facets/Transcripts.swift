import EpisodeKit
import Foundation

/// The library's transcripts, one for each episode at most, and the search of what is said in them.
public struct Transcripts: Sendable {
    private static let mostFetchedAtRefresh = 20
    private static let pauseAfterFailure: TimeInterval = 86_400

    let database: Database
    let downloader: FeedDownloader

    /// An episode's transcript: the stored one, or else the one that ``fetch(for:)`` gets.
    /// - Throws: What ``fetch(for:)`` throws.
    public func transcript(of id: EpisodeID) async throws -> Transcript? {
        if let stored = try await storedTranscript(of: id) { return stored }
        return try await fetch(for: id, replacingAttached: false)
    }

    /// An episode's transcript if the library has it. Nothing is fetched.
    /// - Throws: ``LibraryError/Code/notFound`` if the library has no such episode.
    public func storedTranscript(of id: EpisodeID) async throws -> Transcript? {
        try await database.read { try $0.transcripts.transcript(ofEpisode: $0.episodes.existingSummary(id: id).key) }
    }

    /// Fetches the best transcript that the feed names, and stores it in place of any other. Nil if it names none.
    ///
    /// One in the feed's language comes first, and then JSON, WebVTT, SRT, HTML and plain text. If one is broken, the
    /// next is tried. A library that is open only for reading stores nothing.
    /// - Throws: ``LibraryError`` for the first one's failure, if all fail. A stored transcript is then kept.
    @discardableResult
    public func fetch(for id: EpisodeID) async throws -> Transcript? {
        try await fetch(for: id, replacingAttached: true)
    }

    /// Stores a transcript of your own, such as a speech recogniser's, in place of any other. No refresh replaces it.
    ///
    /// Control characters become spaces, and a time that is negative or not finite is left out.
    /// - Throws: ``LibraryError/Code/notFound`` if the library has no such episode, and
    ///   ``LibraryError/Code/invalidArgument`` for a transcript of more than 100 MB.
    public func attach(_ transcript: Transcript, to id: EpisodeID) async throws {
        let passages = try Passage.cut(transcript)
        try await database.write { db in
            try db.transcripts.store(passages, of: db.episodes.existingSummary(id: id), isAttached: true)
        }
    }

    /// Forgets an episode's transcript, if it has one.
    public func remove(from id: EpisodeID) async throws {
        try await database.write { try $0.transcripts.remove(ofEpisodes: "SELECT key FROM episodes WHERE id = \(id)") }
    }

    /// Finds where words are said, in all stored transcripts.
    ///
    /// First come the places where they are said in a row, and then those with at most 20 words between them all.
    /// Each group has the newest episode first, and its hits in order. Case, accents and punctuation do not matter, a
    /// match may span cues, and quotes keep a phrase together.
    /// - Parameters:
    ///   - text: What the user typed. Nothing in it is syntax, so no text is an error.
    ///   - query: Narrows the search to some episodes. Its `limit` counts hits, of which there are 50 without one.
    public func search(_ text: String, within query: EpisodeQuery = EpisodeQuery()) async throws -> [SpokenHit] {
        let terms = SearchTerms(text, mayBeHalfTyped: false)
        return try await database.read { try SpokenSearch(terms, within: query, db: $0).hits() }
    }

    /// The last part of a refresh. A transcript that fails is left for a later one.
    func fetchMissing(ofChosenShowsAmong feeds: Set<FeedID>) async {
        let missing = try? await database.read { db in
            try db.feeds.keys(using: .fetchesTranscripts).compactMap { key -> [EpisodeID]? in
                guard let feed = try db.feeds.record(key: key), feeds.contains(feed.feed.id) else { return nil }
                return try db.transcripts.episodesLackingOne(
                    inFeed: key, notFailedSince: Date() - Self.pauseAfterFailure, limit: Self.mostFetchedAtRefresh)
            }
        }
        for episodes in missing ?? [] { await fetchWhileServerAnswers(episodes) }
    }

    private func fetchWhileServerAnswers(_ episodes: [EpisodeID]) async {
        for id in episodes {
            do {
                if try await fetch(for: id, replacingAttached: false) != nil { continue }
            } catch let error as LibraryError where error.code == .downloadFailed || error.httpStatus == 429 {
                try? await database.write { try $0.transcripts.noteFailure(of: id) }
                return
            } catch {
                if Task.isCancelled { return }
            }
            try? await database.write { try $0.transcripts.noteFailure(of: id) }
        }
    }

    private func fetch(for id: EpisodeID, replacingAttached: Bool) async throws -> Transcript? {
        let (row, feedLocation) = try await database.read { db in
            let episode = try db.episodes.existingSummary(id: id)
            let row = try RowLoader(db: db, includesNotes: false).row(key: episode.key)
            return (row, try db.feeds.record(key: episode.feed)?.location)
        }
        let fetcher = TranscriptFetcher(downloader: downloader, feedLocation: feedLocation)
        guard let transcript = try await fetcher.bestTranscript(of: row) else { return nil }
        if downloader.configuration.isReadOnly { return transcript }
        let passages = try Passage.cut(transcript)
        try await database.write { db in
            let episode = try db.episodes.existingSummary(id: id)
            guard try replacingAttached || !db.transcripts.hasAttachedOne(episode: episode.key) else { return }
            try db.transcripts.store(passages, of: episode, isAttached: false)
        }
        return transcript
    }
}

extension PodcastLibrary {
    /// What is said in the episodes.
    public var transcripts: Transcripts { Transcripts(database: database, downloader: downloader) }
}
