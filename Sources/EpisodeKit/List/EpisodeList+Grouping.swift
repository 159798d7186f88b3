import Foundation

extension EpisodeList {
    /// One section without a title, with the rows of all by date. A list without rows gives no section.
    public func timeline(_ order: EpisodeOrder = .newestFirst) -> EpisodeList {
        EpisodeList(sections: rowCount == 0 ? [] : [Section(timeline: order.sorted(rows))])
    }

    /// A section for each season of each feed, in the order in which they first appear.
    /// - Parameter title: Makes a header from a feed and a season's number, which is nil for episodes without one. The
    ///   default gives `Show · Season 2`, or the season's own name where the feed has one.
    public func groupedBySeason(title: ((PodcastFeed, Int?) -> String?)? = nil) -> EpisodeList {
        Self.grouping(rows, by: Self.seasonID) { rows in
            guard let title else { return Self.seasonTitle(for: rows) }
            return title(rows[0].feed, rows[0].episode.season)
        }
    }

    /// A section for each day, newest first, across all feeds. Episodes without a date come last, under no title.
    public func groupedByDay(locale: Locale = .current, timeZone: TimeZone = .current) -> EpisodeList {
        Self.grouping(
            timeline().rows,
            by: { Self.dayID(for: $0, in: timeZone) },
            title: { rows in rows[0].episode.dateText(locale: locale, timeZone: timeZone) })
    }

    private static func seasonID(for row: Row) -> String {
        let season = row.episode.season.map(String.init) ?? "none"
        return "\(row.feed.id)/season/\(season)"
    }

    private static func seasonTitle(for rows: [Row]) -> String {
        let ownName = rows.lazy.compactMap { $0.episode.podcasting.season?.name }.first
        let numberedName = rows[0].episode.season.map { "Season \($0)" }
        let parts = [rows[0].feed.titleForRows, ownName ?? numberedName ?? ""]
        return parts.filter { !$0.isEmpty }.joined(separator: " · ")
    }

    /// Such as `day/2024-03-04`.
    private static func dayID(for row: Row, in timeZone: TimeZone) -> String {
        guard let date = row.episode.publishedAt,
            let localTime = Timestamp.text(for: date + Double(timeZone.secondsFromGMT(for: date)))
        else { return "day/none" }
        return "day/" + localTime.prefix("YYYY-MM-DD".count)
    }

    /// A section for each ID, in order of first appearance. `title` is given a section's rows, which are never empty.
    private static func grouping(_ rows: [Row], by sectionID: (Row) -> String, title: ([Row]) -> String?)
        -> EpisodeList
    {
        var sections: [Section] = []
        var indexesByID: [String: Int] = [:]
        for row in rows {
            let id = sectionID(row)
            if let index = indexesByID[id] {
                sections[index].rows.append(row)
            } else {
                indexesByID[id] = sections.count
                sections.append(Section(id: Section.ID(rawValue: id), rows: [row]))
            }
        }
        for index in sections.indices { sections[index].title = title(sections[index].rows) }
        return EpisodeList(sections: sections)
    }
}
