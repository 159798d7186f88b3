import EpisodeKit

/// Finds the rows that cannot be read whole, keeps what can be read of them, and has the next refresh write them again.
struct RowMender {
    struct Findings {
        var feedCount = 0
        var episodeCount = 0
        var markCount = 0

        var isEmpty: Bool { feedCount + episodeCount + markCount == 0 }
    }

    let db: Connection

    func mend() throws -> Findings {
        Findings(feedCount: try mendFeeds(), episodeCount: try mendEpisodes(), markCount: try mendMarks())
    }

    private func mendFeeds() throws -> Int {
        var unreadable: [FeedRecord] = []
        try db.forEachRow("SELECT * FROM feeds") { row in
            if !PodcastFeed.canReadDetails(row["details"]) { unreadable.append(try FeedRecord(row)) }
        }
        for record in unreadable {
            try db.feeds.setHeader(record.feed, of: record.key)
            try db.feeds.forgetDocument(of: record.key)
        }
        return unreadable.count
    }

    private func mendEpisodes() throws -> Int {
        var unreadable: [RowKey] = []
        try db.forEachRow(
            """
            SELECT key, details, c.title IS NULL OR n.episode IS NULL AS lacks_rows, content_hash FROM episodes
            LEFT JOIN contents c ON c.episode = key LEFT JOIN notes n ON n.episode = key
            """
        ) { row in
            let isBare = row["content_hash"] as Int64? == nil
            if isBare || row["lacks_rows"] == true || !PodcastEpisode.canReadDetails(row["details"]) {
                unreadable.append(try row.required("key"))
            }
        }
        let loader = RowLoader(db: db, includesNotes: true)
        for key in unreadable {
            guard let episode = try db.episodes.summary(key: key) else { continue }
            try db.episodes.rewrite(episode, as: StoredEpisode(loader.row(key: key).episode))
            try db.feeds.forgetDocument(of: episode.feed)
        }
        return unreadable.count
    }

    /// The log and the `playback` table each hold every mark, so either fills the other's gaps.
    private func mendMarks() throws -> Int {
        let log = try ChangeLog(db: db)
        var count = 0
        for feed in try db.feeds.keysInOrder() {
            for episode in try db.episodes.keys(ofFeed: feed) {
                let subject = ChangeSubject.episode(episode, feed: feed)
                let logged = try log.changes(of: subject)
                for (field, value) in try db.playback.values(ofEpisode: episode) {
                    let change = logged.first { $0.field == field }
                    let initialValue = PlaybackTable.initialValue(of: field)
                    let isValid = PlaybackTable.accepts(value, for: field)
                    if isValid, value == change?.value ?? initialValue { continue }
                    if let change, PlaybackTable.accepts(change.value, for: field) {
                        try db.playback.apply(change, toEpisode: episode, ofFeed: feed)
                    } else {
                        try log.restore(field, to: isValid ? value : initialValue, for: subject)
                    }
                    count += 1
                }
            }
        }
        return count
    }
}
