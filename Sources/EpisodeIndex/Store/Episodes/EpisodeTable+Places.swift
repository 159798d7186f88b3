import EpisodeKit

extension EpisodeTable {
    /// Works out each episode's `EpisodePlace`. It depends on the feed's other episodes and on whether the show is a
    /// serial, so this is called after any change to those.
    func updatePlaces(inFeed feed: RowKey, isSerial: Bool) throws {
        var stored: [(key: RowKey, place: EpisodePlace)] = []
        var facts: [EpisodePlace.Facts] = []
        var listedCount = 0
        try store.db.forEachRow(
            """
            SELECT episodes.*, title FROM episodes LEFT JOIN contents ON episode = key
            WHERE feed = \(feed) ORDER BY is_withdrawn, rank_in_feed DESC
            """
        ) { row in
            stored.append((try row.required("key"), EpisodePlace(row)))
            facts.append(
                EpisodePlace.Facts(
                    date: row["published"], season: row["season"], number: row["number"], type: row["type"],
                    title: row["title"] ?? ""))
            if row["is_withdrawn"] != true { listedCount += 1 }
        }
        let places = EpisodePlace.places(of: facts, listedCount: listedCount, isSerial: isSerial)
        for (episode, place) in zip(stored, places) where place != episode.place {
            try store.db.update("episodes", set: place.columns, where: "key = \(episode.key)")
        }
    }
}

extension EpisodePlace {
    init(_ row: SQLRow) {
        let position = row["serial_season"].map { SerialPosition(season: $0, number: row["serial_number"] ?? 0) }
        self.init(tieRank: row["tie_rank"] ?? -1, serialPosition: position)
    }

    fileprivate var columns: SQLColumns {
        ["tie_rank": tieRank, "serial_season": serialPosition?.season, "serial_number": serialPosition?.number]
    }
}
