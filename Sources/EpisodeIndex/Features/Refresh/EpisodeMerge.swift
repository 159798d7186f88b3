import EpisodeKit
import Foundation

/// An episode of a new document, ready to be stored.
struct IncomingEpisode: Sendable {
    var id: EpisodeID
    let clues: EpisodeClues
    let stored: StoredEpisode
    /// Made in advance, outside the transaction, where the episode is known to be new or changed.
    let searchText: SearchText?
}

/// Brings one feed's stored episodes in line with a new document, inside the caller's transaction.
struct EpisodeMerge {
    /// An episode whose rows have to be written.
    private struct Change {
        /// In the document.
        let index: Int
        /// Nil for a new episode.
        let old: EpisodeSummary?
        let rankInFeed: Int
    }

    struct Outcome {
        var counts = EpisodeCounts()
        /// In the order of the document.
        var addedIDs: [EpisodeID] = []
    }

    let db: Connection
    let feedKey: RowKey
    let feed: PodcastFeed
    /// The document's episodes, in its order.
    let episodes: [IncomingEpisode]
    /// The same as they were parsed.
    let parsedEpisodes: [PodcastEpisode]
    /// Nil if the feed has never been read.
    let lastReadAt: Date?

    /// - Parameter isWholeFeed: Whether the document holds all that the feed now offers. Only then are the others
    ///   withdrawn.
    func apply(isWholeFeed: Bool) throws -> Outcome {
        let known = try db.episodes.summaries(ofFeed: feedKey)
        let matches = EpisodeMatcher.match(
            episodes.map(\.clues), to: Self.forMatching(known, with: episodes),
            isWholeFeed: isWholeFeed)
        let matched = Set(matches)
        let missing = known.indices.filter { !matched.contains($0) }.map { known[$0] }

        // The document's episodes come first, and then those that it lacks.
        var rank = episodes.count + missing.count
        var counts = EpisodeCounts()
        var changes: [Change] = []
        for (index, match) in matches.enumerated() {
            let old = match.map { known[$0] }
            if let old, old.contentHash == episodes[index].stored.contentHash {
                if old.isWithdrawn { counts.updated += 1 }
                try db.episodes.move(old, toRank: rank, isWithdrawn: false)
            } else {
                changes.append(Change(index: index, old: old, rankInFeed: rank))
            }
            rank -= 1
        }
        for episode in missing {
            if isWholeFeed, !episode.isWithdrawn { counts.withdrawn += 1 }
            try db.episodes.move(episode, toRank: rank, isWithdrawn: episode.isWithdrawn || isWholeFeed)
            rank -= 1
        }
        let backCatalogue = BackCatalogue(
            lastReadAt: lastReadAt, knownDates: known.compactMap(\.clues.published),
            listedDates: episodes.compactMap(\.clues.published))
        let addedIDs = try write(changes, backCatalogue: backCatalogue)
        try db.episodes.updatePlaces(inFeed: feedKey, isSerial: feed.showType == .serial)
        counts.added = addedIDs.count
        counts.updated += changes.count - counts.added
        return Outcome(counts: counts, addedIDs: addedIDs)
    }

    /// A damaged row that has lost its clues is recognised by its ID instead, or else by a date that only one item has.
    private static func forMatching(_ known: [EpisodeSummary], with episodes: [IncomingEpisode]) -> [KnownEpisode] {
        var result = known.map { KnownEpisode(clues: $0.clues, isWithdrawn: $0.isWithdrawn) }
        let blank = known.indices.filter { known[$0].clues.isBlank }
        guard !blank.isEmpty else { return result }

        let byID = Dictionary(grouping: episodes.indices) { episodes[$0].id }
        let byDate = Dictionary(grouping: episodes.indices) { episodes[$0].clues.published }
        for index in blank {
            let sameDate = known[index].clues.published.flatMap { byDate[$0] }
            guard let candidates = byID[known[index].id] ?? sameDate, candidates.count == 1 else { continue }
            result[index].clues = episodes[candidates[0]].clues
        }
        return result
    }

    /// Returns the IDs of the episodes that it has added.
    private func write(_ changes: [Change], backCatalogue: BackCatalogue) throws -> [EpisodeID] {
        try db.search.remove(changes.compactMap(\.old?.key))
        let now = Date().wholeSecond
        var maker = SearchText.Maker(feed: feed)
        var entries: [SearchTables.Entry] = []
        var addedIDs: [EpisodeID] = []
        // From the end of the document, so that keys rise with dates in most feeds.
        for change in changes.reversed() {
            let incoming = episodes[change.index]
            let date = incoming.clues.published
            let key: RowKey
            if let old = change.old {
                try db.episodes.update(old, to: incoming.stored, rankInFeed: change.rankInFeed)
                // Another device may not recognise the episode by what it was.
                if old.clues.guid ?? old.clues.media != incoming.clues.guid ?? incoming.clues.media {
                    try ChangeLog(db: db).offerAgain(old.subject)
                }
                key = old.key
            } else {
                let added = try db.episodes.insert(
                    incoming, feed: feedKey, rankInFeed: change.rankInFeed, arrivedAt: now,
                    isNew: !backCatalogue.includes(episodeOf: date))
                key = added.key
                addedIDs.append(added.id)
            }
            let text = incoming.searchText ?? maker.text(for: parsedEpisodes[change.index])
            entries.append(SearchTables.Entry(episode: key, date: date, text: text))
        }
        try db.search.add(entries.reversed())
        return addedIDs.reversed()
    }
}

extension EpisodeClues {
    fileprivate var isBlank: Bool { title.isEmpty && guid == nil && media == nil }

    init(_ episode: PodcastEpisode) {
        self.init(
            guid: episode.guid, media: episode.enclosureURL?.absoluteString, title: episode.title,
            published: episode.publishedAt, length: episode.enclosureLength, duration: episode.duration)
    }
}
