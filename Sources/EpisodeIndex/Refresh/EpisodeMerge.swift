import EpisodeKit
import Foundation

/// Brings one feed's stored episodes in line with a new document, inside the caller's transaction.
struct EpisodeMerge {
    private struct Stored {
        let key: Int
        let id: EpisodeID
        let timeKey: Int
        let place: Int
        let isWithdrawn: Bool
        let contentHash: Int
        let clues: EpisodeClues
    }

    let db: Connection
    let feedKey: Int
    let feed: PodcastFeed

    /// - Parameters:
    ///   - records: The document's episodes.
    ///   - withdrawsMissing: Whether the document is known to hold all that the feed now offers.
    func apply(_ records: [EpisodeRecord], withdrawsMissing: Bool) throws -> EpisodeCounts {
        let stored = try loadStored()
        let matches = EpisodeMatcher.match(
            new: records.map { Self.clues(of: $0.episode) }, to: stored.map(\.clues), isWhole: withdrawsMissing)
        let matched = Set(matches.compactMap { $0 })
        let missing = stored.indices.filter { !matched.contains($0) }.map { stored[$0] }
        var counts = EpisodeCounts()

        // Places count from the end of the document, so a new episode at the top moves no other.
        let places = records.indices.map { missing.count + records.count - $0 }
        for (offset, episode) in missing.enumerated() {
            if withdrawsMissing, !episode.isWithdrawn { counts.withdrawn += 1 }
            try move(episode, to: missing.count - offset, isWithdrawn: episode.isWithdrawn || withdrawsMissing)
        }
        var changed: [(record: EpisodeRecord, old: Stored?, place: Int)] = []
        for (index, record) in records.enumerated() {
            let old = matches[index].map { stored[$0] }
            if let old, old.contentHash == record.contentHash {
                if old.isWithdrawn { counts.updated += 1 }
                try move(old, to: places[index], isWithdrawn: false)
            } else {
                if old == nil { counts.added += 1 } else { counts.updated += 1 }
                changed.append((record, old, places[index]))
            }
        }
        try write(changed)
        return counts
    }

    /// Indexes every episode again, as each one's search row holds its show's title and people.
    func reindex() throws {
        let loader = RowLoader(db: db, includesNotes: true)
        var maker = SearchText.Maker(feed: feed)
        for episode in try loadStored().sorted(by: { $0.timeKey < $1.timeKey }) {
            try db.removeFromSearch(timeKey: episode.timeKey)
            try db.addToSearch(maker.text(for: loader.row(key: episode.key).episode), timeKey: episode.timeKey)
        }
    }

    private func write(_ changed: [(record: EpisodeRecord, old: Stored?, place: Int)]) throws {
        var timeKeys = changed.map { $0.old?.timeKey ?? 0 }
        let redated = changed.indices.filter {
            changed[$0].old.map(\.clues.published) != .some(Self.clues(of: changed[$0].record.episode).published)
        }
        for (index, key) in zip(
            redated, try TimeKeys.allocate(for: redated.map { changed[$0].record.episode.publishedAt }, in: db))
        {
            timeKeys[index] = key
        }
        // FTS5 writes its buffer out whenever a row ID is lower than the last, so each pass goes upwards.
        for timeKey in changed.compactMap(\.old?.timeKey).sorted() { try db.removeFromSearch(timeKey: timeKey) }
        let order = changed.indices.sorted { timeKeys[$0] < timeKeys[$1] }
        for index in order {
            let (record, old, place) = changed[index]
            try db.store(
                record, as: old?.id ?? freeID(like: record.episode.id), key: old?.key, feed: feedKey,
                timeKey: timeKeys[index], place: place)
        }
        var maker = SearchText.Maker(feed: feed)
        for index in order {
            try db.addToSearch(
                changed[index].record.searchText ?? maker.text(for: changed[index].record.episode),
                timeKey: timeKeys[index])
        }
    }

    private func move(_ episode: Stored, to place: Int, isWithdrawn: Bool) throws {
        guard episode.place != place || episode.isWithdrawn != isWithdrawn else { return }
        try db.run("UPDATE episodes SET place = ?, is_withdrawn = ? WHERE key = ?", [place, isWithdrawn, episode.key])
    }

    /// The parser's ID, unless an earlier episode was given it, as when a guid is used again.
    private func freeID(like wanted: EpisodeID) throws -> EpisodeID {
        var (id, attempt) = (wanted, 0)
        while try db.integer("SELECT 1 FROM episodes WHERE id = ?", [id.rawValue]) != nil {
            attempt += 1
            id = wanted.variant(attempt)
        }
        return id
    }

    private func loadStored() throws -> [Stored] {
        try db.all(
            """
            SELECT key, id, time_key, place, is_withdrawn, content_hash, guid, media, title, published, length, duration
            FROM episodes JOIN contents ON episode = key WHERE feed = ? ORDER BY place DESC
            """, [feedKey]
        ) { row in
            Stored(
                key: row.integer(0), id: EpisodeID(row.text(1) ?? ""), timeKey: row.integer(2), place: row.integer(3),
                isWithdrawn: row.flag(4), contentHash: row.integer(5),
                clues: EpisodeClues(
                    guid: row.text(6), media: row.text(7), title: row.text(8) ?? "", published: row.date(9),
                    length: row.optionalInteger(10),
                    duration: row.number(11)))
        }
    }

    /// The date is rounded as storing rounds it.
    private static func clues(of episode: PodcastEpisode) -> EpisodeClues {
        EpisodeClues(
            guid: episode.guid, media: episode.enclosureURL?.absoluteString, title: episode.title,
            published: episode.publishedAt.map { Date(timeIntervalSince1970: $0.timeIntervalSince1970) },
            length: episode.enclosureLength.map(Int.init(clamping:)), duration: episode.duration)
    }
}
