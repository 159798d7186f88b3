import EpisodeKit
import Foundation

/// An episode in the form in which it is stored. Making one is the slow part, and is done outside the transaction.
struct EpisodeRecord: Sendable {
    var episode: PodcastEpisode
    /// The episode without its ID and its notes.
    let json: String
    let contentHash: Int
    /// Made in advance where the episode is known to be new or changed.
    var searchText: SearchText?

    init(_ episode: PodcastEpisode) throws {
        var row = episode
        (row.id, row.description, row.contentEncoded, row.iTunesSummary) = (.unassigned, nil, nil, nil)
        self.episode = episode
        json = try row.storedJSON()
        let hash = StableHash.of(
            json, episode.description ?? "\0", episode.contentEncoded ?? "\0", episode.iTunesSummary ?? "\0")
        contentHash = Int(truncatingIfNeeded: hash)
    }
}

extension Connection {
    /// Stands in a notes column for "the same as `description`", which it mostly is.
    private static let sameAsDescription = 1

    /// Adds an episode, or replaces the content of the one at `key`. Returns its key.
    @discardableResult
    func store(_ record: EpisodeRecord, as id: EpisodeID, key: Int?, feed: Int, timeKey: Int, place: Int) throws -> Int
    {
        let episode = record.episode
        try run(
            """
            INSERT INTO episodes (key, id, feed, time_key, place, content_hash, published, duration, season, number, type)
            VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11) ON CONFLICT (key) DO UPDATE SET time_key = ?4, place = ?5,
                content_hash = ?6, published = ?7, duration = ?8, season = ?9, number = ?10, type = ?11, is_withdrawn = 0
            """,
            [
                key, id.rawValue, feed, timeKey, place, record.contentHash, episode.publishedAt, episode.duration,
                episode.season,
                episode.episodeNumber, episode.episodeType?.rawValue,
            ])
        let key = key ?? lastInsertedKey
        try run(
            "INSERT OR REPLACE INTO contents VALUES (?, ?, ?, ?, ?, ?)",
            [
                key, episode.guid, episode.enclosureURL?.absoluteString,
                episode.enclosureLength.map(Int.init(clamping:)), episode.title, record.json,
            ])
        let others: Arguments = [episode.contentEncoded, episode.iTunesSummary].map { notes in
            guard let notes else { return nil }
            return episode.description?.utf8.elementsEqual(notes.utf8) == true ? Self.sameAsDescription : notes
        }
        try run("INSERT OR REPLACE INTO notes VALUES (?, ?, ?, ?)", [key, episode.description] + others)
        return key
    }

    func loadNotes(into episode: inout PodcastEpisode, key: Int) throws {
        try scan("SELECT description, content_encoded, itunes_summary FROM notes WHERE episode = ?", [key]) { row in
            episode.description = row.text(0)
            episode.contentEncoded = row.isInteger(1) ? episode.description : row.text(1)
            episode.iTunesSummary = row.isInteger(2) ? episode.description : row.text(2)
            return false
        }
    }
}
