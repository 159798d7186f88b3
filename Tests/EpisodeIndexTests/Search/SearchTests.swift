import EpisodeIndex
import EpisodeKit
import Foundation
import Testing

@testable import EpisodeTestSupport

struct SearchTests {
    let harness: Harness

    init() async throws {
        harness = try Harness()
        let notes = "<description><![CDATA[<p class='markup'>We take the last <b>ferry</b> home.</p>]]></description>"
        let titles = [
            "Don’t panic", "C++ and C#", "Plain C", "Crème Brûlée in der Straße", "冬の夜空に輝く星団", "เที่ยวเชียงใหม่กัน",
            "The ferry, at last", "한국어를 배워요",
        ]
        let episodes = [
            Item(20, title: "Notes", extra: notes),
            Item(21, title: "Guest", extra: "<podcast:person>The Cellist</podcast:person>"),
        ]
        try await harness.subscribe(rss(episodes + titles.enumerated().map { Item($0, title: $1) }))
    }

    @Test(
        arguments: [
            ("don't", ["Don’t panic"]), ("dont PAN", ["Don’t panic"]), ("c++", ["C++ and C#"]),
            ("creme strasse", ["Crème Brûlée in der Straße"]),
            ("夜空", ["冬の夜空に輝く星団"]), ("空夜", []), ("เชียงใหม่", ["เที่ยวเชียงใหม่กัน"]), ("한국어 배워요", ["한국어를 배워요"]),
            ("ferry", ["The ferry, at last", "Notes"]), ("\"last ferry\"", ["Notes"]), ("\"last fer", ["Notes"]),
            ("cellist", ["Guest"]),
            ("show guest", ["Guest"]), ("markup", []), ("", []), ("\"", []), ("* OR ( NEAR title: -", []),
            ("'; DROP TABLE feeds; --", []),
        ] as [(String, [String])])
    func findsWordsAsPeopleTypeThem(typed: String, titles: [String]) async throws {
        #expect(try await harness.library.search(typed).titles == titles)
    }

    @Test func givesASnippet() async throws {
        let snippet = try #require(await harness.library.search("home FERRY").rows.first?.snippet)
        #expect(snippet.text == "We take the last ferry home.")
        #expect(snippet.highlights.map { snippet.text[$0] } == ["ferry", "home"])
    }

    @Test func followsChangesAndFilters() async throws {
        try await harness.refresh(to: .text(rss([Item(0, title: "Stay calm")], title: "Renamed")))
        #expect(try await harness.library.search("panic").rowCount == 0)
        #expect(try await harness.library.search("renamed").rowCount == 10)
        var current = EpisodeQuery()
        current.isWithdrawn = false
        #expect(try await harness.library.search("renamed", within: current).titles == ["Stay calm"])
    }
}
