/// Merges withdrawn episodes into the ones that they really are, as a refresh would have done had it known them.
struct TwinMerger {
    /// A title that more withdrawn episodes have is a daily show's, not one episode's after several moves.
    private static let mostMoves = 4

    let db: Connection

    /// Returns how many episodes were merged away.
    func mergeAllTwins() throws -> Int {
        var count = 0
        for feed in try db.feeds.keysInOrder() {
            // A daily show's doubles cannot be sorted into sets by their titles, and so take a round for each move.
            for _ in 0..<Self.mostMoves {
                let mergedCount = try mergeTwins(inFeed: feed)
                if mergedCount == 0 { break }
                count += mergedCount
            }
        }
        return count
    }

    private func mergeTwins(inFeed feed: RowKey) throws -> Int {
        let episodes = try db.episodes.summaries(ofFeed: feed)
        let current = episodes.filter { !$0.isWithdrawn }
        var count = 0
        for generation in Self.generations(of: episodes.filter(\.isWithdrawn)) {
            let known = generation.map { KnownEpisode(clues: $0.clues) }
            let matches = EpisodeMatcher.match(current.map(\.clues), to: known, isWholeFeed: true)
            for case (let episode, let match?) in zip(current, matches) {
                try merge(generation[match], into: episode)
                count += 1
            }
        }
        return count
    }

    func merge(_ withdrawn: EpisodeSummary, into twin: EpisodeSummary) throws {
        try Listener(db: db).mergeChanges(of: withdrawn.subject, into: twin.subject)
        try db.handOverFiles(of: withdrawn, to: twin)
        // A twin only looked new.
        if !withdrawn.isInInbox { try db.playback.removeFromInbox(twin.key, ofFeed: twin.feed) }
        // That is the way back from a wrong merge: if the episode returns, its own changes are waiting.
        if let feed = try db.feeds.record(key: withdrawn.feed) {
            try db.waitingChanges.setAside(withdrawn, inFeed: db.feeds.portableKey(of: feed))
        }
        try db.episodes.delete(withdrawn)
    }

    /// Each move that went unrecognised has left a whole set of doubles, and the matcher pairs only one to one. So the
    /// second withdrawn episode of a title goes into the second set, and so on.
    private static func generations(of withdrawn: [EpisodeSummary]) -> [[EpisodeSummary]] {
        let byTitle = Dictionary(grouping: withdrawn, by: \.clues.title)
        let byGeneration = Dictionary(grouping: withdrawn) { episode -> Int in
            guard let namesakes = byTitle[episode.clues.title], namesakes.count <= mostMoves else { return 0 }
            return namesakes.firstIndex { $0.key == episode.key } ?? 0
        }
        return byGeneration.sorted { $0.key < $1.key }.map(\.value)
    }
}
