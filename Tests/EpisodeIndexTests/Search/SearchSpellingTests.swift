import EpisodeKit
import Foundation
import Testing

@testable import EpisodeIndex
@testable import EpisodeTestSupport

struct SearchSpellingTests {
    let harness: Harness
    var library: PodcastLibrary { harness.library }

    init() async throws {
        harness = try Harness()
        let titles = [
            "It's a trap", "O’Brien's boat", "Wi-Fi woes", "WiFi wins", "Non-U.S.A. news", "10,000 or 3.5",
            "Episode 35",
        ]
        let notes = Item(
            9, title: "Notes", extra: "<description>A lighthouse keeper's e-mail: https://e.com/x-ray</description>")
        try await harness.subscribe(rss([notes] + titles.enumerated().map { Item($0, title: $1) }))
    }

    @Test(
        arguments: [
            ("its a trap", ["It's a trap"]), ("\"its a trap\"", ["It's a trap"]), ("obrien boat", ["O’Brien's boat"]),
            ("o'brien", ["O’Brien's boat"]), ("brien", ["O’Brien's boat"]), ("obriens", ["O’Brien's boat"]),
            ("wifi", ["Wi-Fi woes", "WiFi wins"]), ("wi-fi", ["Wi-Fi woes", "WiFi wins"]),
            ("\"wi fi woes\"", ["Wi-Fi woes"]),
            ("usa", ["Non-U.S.A. news"]), ("u.s.a.", ["Non-U.S.A. news"]), ("10000", ["10,000 or 3.5"]),
            ("3.5", ["10,000 or 3.5"]), ("35", ["Episode 35"]), ("keepers email", ["Notes"]),
            ("e.com/x-ray", ["Notes"]),
        ] as [(String, [String])])
    func punctuationNeedNotBeTyped(typed: String, titles: [String]) async throws {
        let found = try await library.search(typed)
        #expect(found.titles.sorted() == titles)
        #expect(found.rows.allSatisfy { $0.snippet?.highlights.isEmpty == false })
    }

    @Test func highlightsAWholeCompound() async throws {
        let snippet = try #require(await library.search("email keeper").rows.first?.snippet)
        #expect(snippet.highlights.map { snippet.text[$0] } == ["keeper", "e-mail"])
    }

    @Test func aWholeTitleComesFirstHoweverOld() async throws {
        let newer = (1...2100).map { Item($0, title: "Money, money: part \($0)") }
        try await harness.subscribe(rss(newer + [Item(0, title: "MONEY!")], title: "Other"), at: "/other")
        #expect(try await library.search("money").titles.first == "MONEY!")
    }

    @Test(
        arguments: [
            ("ligthouse", "lighthouse"), ("Lihgthose keper", "lighthouse keeper"), ("kighthouse", "lighthouse"),
            ("ighthouse", "lighthouse"), ("\"a trapp\"", "\"a trap\""), ("lighthouse", nil), ("lighth", nil),
            ("submarine", nil), ("ligthouse trap", nil), ("", nil),
        ] as [(String, String?)])
    func suggestsANearSpellingThatFindsSomething(typed: String, suggestion: String?) async throws {
        #expect(try await library.spellingSuggestion(for: typed) == suggestion)
    }

    @Test func removingAnEpisodeRemovesItsWords() async throws {
        try await harness.refresh(
            to: .text(rss([Item(9, title: "Notes", extra: "<description>Gone</description>")], title: "New")))
        #expect(try await library.number("SELECT count(*) FROM search_words WHERE term IN ('lighthouse', 'show')") == 0)
        try await library.unsubscribe(from: library.subscriptions()[0].id)
        #expect(try await library.number("SELECT count(*) FROM search_words") == 0)
        #expect(try await library.number("SELECT count(*) FROM search_rows") == 0)
    }

    @Test func wordsThatCannotBeMadeAgainNeverFindAnotherEpisode() async throws {
        try await library.execute("UPDATE notes SET description = 'Changed behind our back' WHERE description NOT NULL")
        try await harness.refresh(to: .text(rss([Item(9, title: "Notes", extra: "<description>Fog</description>")])))
        #expect(try await library.search("lighthouse").rowCount == 0)
        #expect(try await library.search("fog").titles == ["Notes"])
        try await library.execute("INSERT INTO search_all (search_all) VALUES ('integrity-check')")
    }
}
