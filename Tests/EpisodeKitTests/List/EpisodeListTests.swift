import EpisodeKit
import Foundation
import Testing

@testable import EpisodeTestSupport

struct EpisodeListTests {
    let feeds: [PodcastFeed]
    let list: EpisodeList

    init() throws {
        feeds = try ["harbour-lights.xml", "the-salt-road.xml"].map {
            try FeedParser().parse(contentsOf: Paths.sample($0)).feed
        }
        list = EpisodeList(feeds: feeds)
    }

    @Test func feedsAreSectionsAndEpisodesAreRows() {
        let source: any EpisodeDataSource = list
        #expect(source.numberOfSections == 2)
        #expect(source.numberOfRows(inSection: 1) == 5)
        #expect(source.numberOfRows(inSection: 2) == 0)
        #expect(source.titleForHeader(inSection: 1) == "The Salt Road")
        #expect(source.feed(at: [1, 0]) == feeds[1])
        #expect(source.episode(at: [1, 2]) == feeds[1].episodes[2])
        #expect(source.indexPath(for: feeds[1].episodes[2].id) == [1, 2])
        #expect([0, 1].map { source.artworkURL(at: [0, $0])?.lastPathComponent } == ["42.jpg", "cover.jpg"])
    }

    @Test func idsStayUniqueWhenAFeedIsGivenTwice() {
        let twice = EpisodeList(feeds: feeds + feeds)
        #expect(Set(twice.rows.map(\.id)).count == 20)
        #expect(Set(twice.sections.map(\.id)).count == 4)
    }

    @Test func givesDisplayTextInALocale() {
        let episode = feeds[0].episodes[2]
        #expect(episode.clockText == "1:02:03")
        #expect(episode.durationText(locale: Locale(identifier: "en_US")) == "1 hr, 2 min")
        #expect(episode.durationText(locale: Locale(identifier: "de_DE"))?.contains("Std") == true)
        #expect(episode.dateText(locale: Locale(identifier: "en_US"), timeZone: .gmt) == "Feb 5, 2024")
        #expect(PodcastEpisode(title: "", duration: .nan).clockText == nil)
    }

    @Test func sortsFiltersAndLimits() {
        #expect(
            list.sorted(.oldestFirst).limited(perSection: 1).titles == [
                "A pilot climbs aboard", "Introducing The Salt Road",
            ])
        #expect(list.sorted(.show).limited(to: 3, perSection: 2).titles.last == "Introducing The Salt Road")
        #expect(list.filter { $0.episode.episodeType == .trailer }.sections.map(\.title) == ["The Salt Road"])
    }

    @Test func regroups() {
        #expect(
            list.groupedBySeason().sections.map(\.title) == [
                "Harbour Lights", "The Salt Road · The mountains", "The Salt Road · Season 1", "The Salt Road",
            ])
        let days = list.groupedByDay(
            locale: Locale(identifier: "en_US"), timeZone: TimeZone(secondsFromGMT: -11 * 3600) ?? .gmt)
        #expect(days.titleForHeader(inSection: 0) == "Mar 3, 2024")
        #expect(days.feed(at: [5, 0]).title == "The Salt Road")
        #expect(days.rowCount == 10)
    }

    @Test func aSnippetIgnoresHighlightsThatDoNotFitItsText() throws {
        let json = #"{"text": "a ferry", "highlights": [[2, 5], [2], [-1, 2], [5, -3], [5, 9], [\#(Int.max), 1]]}"#
        let snippet = try JSONDecoder().decode(SearchSnippet.self, from: json.data)
        #expect(snippet.highlights.map { snippet.text[$0] } == ["ferry"])
    }

    /// One for each property of a row.
    private static func edits() -> [(inout EpisodeList.Row) -> Void] {
        let date = Date(timeIntervalSince1970: 1_700_000_000)
        return [
            { $0.episode.title = "new" },
            { $0.state = PlaybackState(isStarred: true) },
            { $0.isWithdrawn = true },
            { $0.arrivedAt = date },
            { $0.lastHeardAt = date },
            { $0.finishedAt = date },
            { $0.isInInbox = true },
            { $0.isQueued = true },
            { $0.downloadedFileURL = URL(fileURLWithPath: "/a.mp3") },
            { $0.snippet = SearchSnippet(text: "a ferry") },
            { $0 = EpisodeList.Row(episode: $0.episode, feed: PodcastFeed(id: $0.feed.id, title: "Renamed")) },
        ]
    }

    private func changes(from old: EpisodeList.Row, to new: EpisodeList.Row) -> ListChanges {
        let lists = [old, new].map { EpisodeList(sections: [.init(id: .init(rawValue: "s"), rows: [$0])]) }
        return lists[1].changes(from: lists[0])
    }

    @Test func anyEditOfARowIsAnUpdate() {
        let row = list.rows[0]
        for (index, edit) in Self.edits().enumerated() {
            var edited = row
            edit(&edited)
            #expect(Set([row, edited, row]).count == 2, "edit \(index)")
            #expect(changes(from: row, to: edited).updatedRows == [row.id], "edit \(index)")
        }
    }

    @Test func aFeedsNewDatesAndEpisodesUpdateNoRow() {
        let row = list.rows[0]
        var feed = row.feed
        feed.publishedAt = .distantFuture
        feed.updatedAt = .distantFuture
        feed.episodes.removeLast()
        let refreshed = EpisodeList.Row(episode: row.episode, feed: feed)
        #expect(Set([row, refreshed]).count == 1)
        #expect(changes(from: row, to: refreshed).isEmpty)
    }

    /// The replay may take from the new list only what the changes name.
    @Test(arguments: 0..<4)
    func replayingTheChangesGivesTheNewList(seed: Int) {
        var dice = Dice(seed: seed)
        let edits = Self.edits()
        func randomRow(id: Int) -> EpisodeList.Row {
            let episode = PodcastEpisode(id: EpisodeID("\(id)"), title: "old")
            var row = EpisodeList.Row(episode: episode, feed: PodcastFeed(title: ""))
            if dice.oneIn(5) { edits.randomElement(using: &dice)?(&row) }
            return row
        }
        func randomList() -> EpisodeList {
            var ids = dice.oneIn(2) ? Array(0..<9) : (0..<9).shuffled(using: &dice)
            let names = dice.oneIn(2) ? ["a", "b", "c"] : ["a", "b", "c"].shuffled(using: &dice)
            return EpisodeList(
                sections: names.filter { _ in !dice.oneIn(5) }.map { name in
                    let rows = (0..<3).map { _ in ids.removeFirst() }.filter { _ in !dice.oneIn(5) }.map(randomRow)
                    return EpisodeList.Section(
                        id: .init(rawValue: name), title: dice.oneIn(5) ? "new" : "old", rows: rows)
                })
        }
        for _ in 0..<200 {
            let old = randomList()
            let new = randomList()
            let changes = new.changes(from: old)
            var rows = Dictionary(uniqueKeysWithValues: old.rows.map { ($0.id, $0) })
            var titles = Dictionary(uniqueKeysWithValues: old.sections.map { ($0.id, $0.title ?? "") })
            for id in changes.removedRows { rows[id] = nil }
            for id in changes.insertedRows {
                #expect(rows.updateValue(new.rows.filter { $0.id == id }[0], forKey: id) == nil)
            }
            for id in changes.updatedRows {
                #expect(rows.updateValue(new.rows.filter { $0.id == id }[0], forKey: id) != new.row(for: id))
            }
            for id in changes.removedSections { titles[id] = nil }
            for id in changes.insertedSections + changes.updatedSections {
                titles[id] = new.sections.first { $0.id == id }?.title
            }
            let sections = changes.sectionIDs.map {
                EpisodeList.Section(id: $0, title: titles[$0], rows: changes.rowIDs[$0]?.compactMap { rows[$0] } ?? [])
            }
            #expect(EpisodeList(sections: sections) == new)
            #expect(rows.count == new.rowCount)
            #expect(titles.count == new.numberOfSections)
            #expect(changes.isEmpty == (old == new))
            #expect(new.changes(from: new).isEmpty)
        }
    }
}
