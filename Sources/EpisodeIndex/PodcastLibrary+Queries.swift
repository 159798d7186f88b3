import EpisodeKit
import Foundation

extension PodcastLibrary {
    package static let defaultSearchLimit = 50

    /// The episodes that a query asks for. They come without their notes unless it asks for those too.
    public func episodes(matching query: EpisodeQuery = EpisodeQuery()) async throws -> EpisodeList {
        try await page(of: query).list
    }

    /// A page of ``EpisodeQuery/limit`` rows: the first, or the one after a page of the same query.
    public func page(of query: EpisodeQuery, after cursor: EpisodePage.Cursor? = nil) async throws -> EpisodePage {
        try await store.read { try QueryRunner.page(of: query, after: cursor, in: $0) }
    }

    /// The query's list now, and again whenever it has changed, also through another process.
    public func observeEpisodes(matching query: EpisodeQuery = EpisodeQuery()) -> EpisodeObservation {
        EpisodeObservation(store: store, query: query)
    }

    /// Finds the episodes that have all the words in their title, their show's title, their people or their notes.
    ///
    /// Case and accents do not matter, quotes keep a phrase together, and the last word may be half typed. The result
    /// is one section, best first, with a snippet in each row; or no section if nothing was found.
    /// - Parameters:
    ///   - text: What the user typed.
    ///   - query: Narrows the search. Its order and grouping are not used, and without a limit there are 50 rows.
    public func search(_ text: String, within query: EpisodeQuery = EpisodeQuery()) async throws -> EpisodeList {
        let terms = SearchTerms(text)
        let rows = try await store.read { try SearchRunner(db: $0, terms: terms, query: query).rows() }
        return EpisodeList(
            sections: rows.isEmpty ? [] : [EpisodeList.Section(id: .init(rawValue: "search"), title: text, rows: rows)])
    }

    /// One episode with its notes, its feed and its state; nil if the library does not have it.
    public func row(for id: EpisodeID) async throws -> EpisodeList.Row? {
        try await store.read { db in
            try db.integer("SELECT key FROM episodes WHERE id = ?", [id.rawValue]).map(
                RowLoader(db: db, includesNotes: true).row)
        }
    }

    /// A whole feed as the parser read it, without the episodes that have been withdrawn since; nil if there is none.
    public func feed(for id: FeedID) async throws -> PodcastFeed? {
        try await store.read { db in
            guard let record = try db.feed(id: id) else { return nil }
            let loader = RowLoader(db: db, includesNotes: true)
            var feed = record.feed
            feed.episodes = try db.all(
                "SELECT key FROM episodes WHERE feed = ? AND NOT is_withdrawn ORDER BY place DESC", [record.key]
            ) {
                try loader.row(key: $0.integer(0)).episode
            }
            return feed
        }
    }

    /// The first few IDs that begin with `prefix`.
    package func episodeIDs(startingWith prefix: String) async throws -> [EpisodeID] {
        try await store.read { db in
            try db.all(
                "SELECT id FROM episodes WHERE id >= ?1 AND id < ?1 || char(1114111) ORDER BY id LIMIT 5", [prefix]
            ) { EpisodeID($0.text(0) ?? "") }
        }
    }
}
