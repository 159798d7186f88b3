import Foundation

/// An order of episodes. Episodes that lack the value come last, and equal ones keep their order.
public struct EpisodeOrder: Sendable, Hashable {
    let name: String

    package init(name: String) { self.name = name }

    /// By date, the latest at the top.
    public static let newestFirst = EpisodeOrder(name: "newest")
    /// By date, the earliest at the top.
    public static let oldestFirst = EpisodeOrder(name: "oldest")
    /// As the show asks: a serial from its start, by season, number and date, and any other show newest first.
    public static let show = EpisodeOrder(name: "show")
}

extension EpisodeList {
    /// The list with each section's rows in an order.
    public func sorted(_ order: EpisodeOrder) -> EpisodeList {
        mapRows { rows in
            let isSerial = order == .show && rows.allSatisfy { $0.feed.showType == .serial }
            let keys = rows.map { row -> (Int, Int, Double) in
                let time = row.episode.publishedAt?.timeIntervalSince1970
                if isSerial {
                    return (row.episode.season ?? .max, row.episode.episodeNumber ?? .max, time ?? .infinity)
                }
                return (0, 0, time.map { order == .oldestFirst ? $0 : -$0 } ?? .infinity)
            }
            return rows.indices.sorted { keys[$0] < keys[$1] }.map { rows[$0] }
        }
    }

    /// The list with each section's rows in an order of your own.
    public func sorted(by areInIncreasingOrder: (Row, Row) throws -> Bool) rethrows -> EpisodeList {
        try mapRows { try $0.sorted(by: areInIncreasingOrder) }
    }

    /// The rows that pass a test, in the sections that still have any.
    public func filter(_ isIncluded: (Row) throws -> Bool) rethrows -> EpisodeList {
        EpisodeList(sections: try mapRows { try $0.filter(isIncluded) }.sections.filter { !$0.rows.isEmpty })
    }

    /// The first rows of the whole list and of each section. Sections past the last row are left out.
    public func limited(to limit: Int? = nil, perSection: Int? = nil) -> EpisodeList {
        var left = max(limit ?? .max, 0)
        var kept: [Section] = []
        for var section in sections where left > 0 {
            section.rows = Array(section.rows.prefix(min(max(perSection ?? .max, 0), left)))
            left -= section.rows.count
            kept.append(section)
        }
        return EpisodeList(sections: kept)
    }

    /// One section without a title, with the rows of all by date.
    public func timeline(_ order: EpisodeOrder = .newestFirst) -> EpisodeList {
        EpisodeList(timeline: rows).sorted(order)
    }

    package init(timeline rows: [Row]) {
        self.init(sections: rows.isEmpty ? [] : [Section(id: Section.ID(rawValue: "timeline"), rows: rows)])
    }

    /// A section for each season of each feed, in the order in which they first appear.
    /// - Parameter title: Makes a header from a feed and a season's number, which is nil for episodes without one. The
    ///   default gives `Show · Season 2`, or the season's own name where the feed has one.
    public func groupedBySeason(title: ((PodcastFeed, Int?) -> String?)? = nil) -> EpisodeList {
        grouped(rows) {
            "\($0.feed.id)/season/\($0.episode.season.map(String.init) ?? "none")"
        } title: { rows in
            let (feed, season) = (rows[0].feed, rows[0].episode.season)
            if let title { return title(feed, season) }
            let name =
                rows.lazy.compactMap { $0.episode.podcasting.season?.name }.first ?? season.map { "Season \($0)" }
            return [feed.title, name ?? ""].filter { !$0.isEmpty }.joined(separator: " · ")
        }
    }

    /// A section for each day, newest first, across all feeds. Episodes without a date come last, under no title.
    public func groupedByDay(locale: Locale = .current, timeZone: TimeZone = .current) -> EpisodeList {
        grouped(timeline().rows) { row in
            let local = row.episode.publishedAt.map { $0 + Double(timeZone.secondsFromGMT(for: $0)) }
            return "day/" + (local.flatMap(Timestamp.text)?.prefix(10) ?? "none")
        } title: {
            $0[0].episode.dateText(locale: locale, timeZone: timeZone)
        }
    }

    /// The list with a further page joined on. A section that both have goes on where it ended.
    public func appending(_ page: EpisodeList) -> EpisodeList {
        var joined = sections
        let places = Dictionary(uniqueKeysWithValues: zip(sections.map(\.id), 0...))
        for var section in page.sections {
            section.rows.removeAll { indexPath(for: $0.id) != nil }
            if let place = places[section.id] { joined[place].rows += section.rows } else { joined.append(section) }
        }
        return EpisodeList(sections: joined)
    }

    private func mapRows(_ transform: ([Row]) throws -> [Row]) rethrows -> EpisodeList {
        var sections = sections
        for index in sections.indices { sections[index].rows = try transform(sections[index].rows) }
        return EpisodeList(sections: sections)
    }

    private func grouped(_ rows: [Row], by key: (Row) -> String, title: ([Row]) -> String?) -> EpisodeList {
        var order: [String] = []
        var groups: [String: [Row]] = [:]
        for row in rows {
            let key = key(row)
            if groups[key] == nil { order.append(key) }
            groups[key, default: []].append(row)
        }
        return EpisodeList(
            sections: order.compactMap { key in
                groups[key].map { Section(id: Section.ID(rawValue: key), title: title($0), rows: $0) }
            })
    }
}
