import EpisodeKit
import Foundation
import Testing

@testable import EpisodeTestSupport

struct ListeningCommandTests {
    let shell = Shell()
    let server = Server()
    /// Of the episodes "1" to "4". The last two are new.
    let ids: [String: String]

    init() async throws {
        func feed(_ numbers: [Int]) -> String {
            rss(numbers.map { Item($0, title: "\($0)", extra: "<description>00:00 Start\n04:45 Ferry</description>") })
        }
        try shell.folder.write(feed([2, 1]), to: "feed.xml")
        try await shell("episodes add feed.xml")
        try shell.folder.write(feed([4, 3, 2, 1]), to: "feed.xml")
        let report = try await json(shell("episodes refresh --json").data)
        let rows = try await JSONDecoder().decode(EpisodeList.self, from: shell("episodes list --json").data).rows
        ids = Dictionary(uniqueKeysWithValues: rows.map { ($0.episode.title, $0.id.rawValue) })
        #expect(
            (report["feeds"] as? [[String: Any]])?.first?["addedIDs"] as? [String] == rows.prefix(2).map(\.id.rawValue))
    }

    /// Runs lines in which `@1` is an episode's ID, and gives the titles of the list that the last one prints.
    private func titles(after lines: String) async throws -> String {
        let result = try await run(lines + " --json")
        return try JSONDecoder().decode(EpisodeList.self, from: #require(result.lines.last).data).titles.joined()
    }

    @discardableResult
    private func run(_ lines: String) async throws -> Shell.Result {
        let result = try await shell("set -e; " + ids.reduce(lines) { $0.replacing("@" + $1.key, with: $1.value) })
        #expect(result.status == 0, "\(result.errors)")
        return result
    }

    @Test func queuesInboxAndHistory() async throws {
        #expect(try await titles(after: "episodes list --inbox") == "43")
        #expect(
            try await titles(after: "episodes queue add @1 @3; episodes queue add --next @2; episodes list --queue")
                == "213")
        #expect(try await titles(after: "episodes queue move @2 --to 2") == "123")
        #expect(try await titles(after: "episodes queue take") == "1")
        #expect(
            try await titles(after: "episodes played @3; episodes played @1 --position 9; episodes list --history")
                == "13")
        #expect(try await titles(after: "episodes queue remove @2") == "")
        #expect(try await titles(after: "episodes queue add --name Car @1; episodes list --queue-name Car") == "1")
        #expect(try await run("episodes queue names").lines == ["Car"])
        #expect(try await titles(after: "episodes dismiss @4; episodes list --inbox") == "")
    }

    @Test func settingsFoldersAndSavedLists() async throws {
        #expect(
            try await run("episodes settings Show --order oldest --folder News/Local").lines == [
                "Show: order oldest, in News/Local"
            ])
        #expect(
            try await titles(
                after:
                    "episodes lists save Start --folder news --order show --unplayed --limit 2; episodes list --list start"
            ) == "12")
        #expect(try await titles(after: "episodes played @1; episodes list --list Start --limit 3") == "234")
        #expect(try await titles(after: "episodes list --id @1 --id @4") == "41")
        #expect(try await run("episodes lists remove Start --json").lines == [#"{"lists":[]}"#])
        #expect(
            try await run("episodes settings Show --paused yes; episodes refresh --json").output.contains("skipped"))
        #expect(try await shell("episodes list --folder Sport").errors.contains("no folder goes by “Sport”"))
    }

    @Test func bookmarksAndChapters() async throws {
        let line = try await run("episodes bookmark add @2 --at 1:05 --note $'Good\\e[2J bit'").lines[0]
        #expect(line.hasSuffix("  1:05  2  Good [2J bit"))
        #expect(try await titles(after: "episodes list --bookmarked") == "2")
        let bookmark = try await shell.first(of: "bookmarks", printedBy: "episodes bookmark list --json")
        #expect(bookmark["episodeID"] as? String == ids["2"])
        #expect(bookmark["episodeTitle"] as? String == "2")
        #expect(bookmark["timeSeconds"] as? Int == 65)
        #expect(
            try await run("episodes bookmark remove \(line.prefix(8)); episodes bookmark list --json").lines.last
                == #"{"bookmarks":[]}"#)
        #expect(try await run("episodes chapters @1").lines == ["   0:00  Start", "   4:45  Ferry"])
        let chapters = try await json(run("episodes chapters @1 --json").data)["chapters"] as? [[String: Any]]
        #expect(chapters?.map { $0["startTime"] as? Int } == [0, 285])
    }

    @Test func addTakesWhatPeoplePaste() async throws {
        func page(_ names: String...) -> String {
            "<html>" + names.map { "<link rel='alternate' type='application/rss+xml' href='/\($0)'>" }.joined()
        }
        for name in ["a", "b"] {
            server.serve("/" + name, rss(items([1]), title: name, channel: "<itunes:image href='/\(name).png'/>"))
        }
        server.serve("/blog", rss("<item><title>Post</title></item>", title: "Blog"))
        server.serve("/one", page("blog", "a"))
        server.serve("/two", page("a", "b"))
        server.serve("*", #"{"results": [{"feedUrl": "\#(server.url("/b"))"}]}"#)

        #expect(try await shell("episodes add \(server.url("/two"))").errors.contains("several podcasts: “a”, “b”"))
        #expect(try await run("episodes preview \(server.url("/two"))").lines.last == "b: \(server.url("/b"))")
        try await run(
            "EPISODES_APPLE_LOOKUP=\(server.url("/lookup")) episodes add \(server.url("/one")) podcasts.apple.com/podcast/id1"
        )
        let feeds = try await json(run("episodes feeds --json").data)["feeds"] as? [[String: Any]]
        #expect(
            feeds?.map { $0["artworkURL"] as? String } == [nil, "\(server.url("/a.png"))", "\(server.url("/b.png"))"])
    }
}
