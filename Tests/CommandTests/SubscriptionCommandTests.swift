import EpisodeKit
import Foundation
import Testing

@testable import EpisodeTestSupport

/// `add`, `refresh`, `move`, `remove`, `preview` and `settings`, with feeds on a server.
struct SubscriptionCommandTests {
    let shell = Shell()
    let server = Server()

    private func feed(printedBy words: String) async throws -> [String: Any] {
        try await shell.first(of: "feeds", printedBy: "episodes \(words) --json")
    }

    @Test func followsAsManyPagesAsAsked() async throws {
        for page in 1...3 {
            let link = page < 3 ? "<atom:link rel='next' href='\(server.url("/\(page + 1)"))'/>" : ""
            server.serve("/\(page)", rss(items([4 - page]), channel: link))
        }
        #expect(try await feed(printedBy: "add \(server.url("/1")) --pages 2")["added"] as? Int == 2)
        #expect(try await feed(printedBy: "refresh Show --pages 3")["added"] as? Int == 1)
    }

    @Test func aPauseIsShownAndKeptUnlessTheRefreshIsForced() async throws {
        try await shell("episodes add \(server.serve("/feed", rss(items([1]))))")
        server.serve("/feed", .init(status: 429, headers: ["Retry-After": "3600"]))
        #expect(try await feed(printedBy: "refresh")["errorCode"] as? String == "refused")

        let paused = try await feed(printedBy: "feeds")
        #expect(paused["lastErrorCode"] as? String == "refused")
        #expect((paused["lastError"] as? String)?.contains("429") == true)
        #expect(try #require(paused["retryAfter"] as? String).date > Date())

        server.serve("/feed", rss(items(1...2)))
        try await shell("episodes refresh")
        #expect(server.requests.count == 2)
        #expect(try await feed(printedBy: "refresh --force")["added"] as? Int == 1)
    }

    @Test func aFeedThatIsGoneIsSkipped() async throws {
        try await shell("episodes add \(server.serve("/feed", rss(items([1]))))")
        server.serve("/feed", .init(status: 410))
        #expect(try await shell("episodes refresh").status == 1)
        #expect(try await feed(printedBy: "feeds")["isGone"] as? Bool == true)
        #expect(try await feed(printedBy: "refresh")["outcome"] as? String == "skipped")
    }

    @Test func aFeedThatFailsIsKeptOnlyOnRequest() async throws {
        server.hold("/silent")
        let large = server.serve("/large", rss(items([1])))
        #expect(try await shell("episodes add --timeout 0.2 \(server.url("/silent"))").status == 1)
        #expect(try await shell("episodes add --max-bytes 10 \(large)").status == 1)
        #expect(try await shell("episodes feeds --json").lines == [#"{"feeds":[]}"#])

        try await shell("episodes add --keep-failed \(server.url("/down"))")
        #expect(try await feed(printedBy: "feeds")["source"] as? String == server.url("/down").absoluteString)
    }

    @Test func aMoveKeepsTheFeedsID() async throws {
        let added = try await feed(printedBy: "add \(server.serve("/old", rss(items([1]))))")
        let id = try #require(added["feedID"] as? String)
        let moved = try await feed(printedBy: "move Show \(server.serve("/new", rss(items(1...2))))")
        #expect(moved["feedID"] as? String == id)
        #expect(moved["hasMoved"] as? Bool == true)
        #expect(moved["added"] as? Int == 1)
    }

    @Test func purgingSparesWhatIsInProgressOnRequest() async throws {
        try await shell("episodes add \(server.serve("/feed", rss(items(1...3))))")
        let oldest = try await shell.list("episodes list --json --order oldest").rows[0].id
        server.serve("/feed", rss(items([3])))
        try await shell("episodes played --position 9 \(oldest); episodes refresh")

        try await shell("episodes remove --withdrawn --keep-in-progress Show")
        #expect(try await shell.list("episodes list --json").titles == ["Episode 3", "Episode 1"])
        try await shell("episodes remove --withdrawn Show")
        #expect(try await shell.list("episodes list --json").titles == ["Episode 3"])
    }

    @Test func aPreviewStoresNothing() async throws {
        let url = server.serve("/feed", rss(items(1...2)))
        #expect(try await shell.list("episodes preview --json --limit-per-feed 1 \(url)").titles == ["Episode 2"])
        #expect(try await shell("ls").lines == [])
    }

    @Test func eachSettingIsStoredAndPrinted() async throws {
        try await shell("episodes add \(server.serve("/feed", rss(items([1]))))")
        let options = """
            --order oldest --queue-new yes --paused yes --download 2 --transcripts yes --folder A/B --folder C
            """
        let expected = """
            Show: order oldest, queues new episodes, paused, downloads the newest 2, fetches transcripts, in A/B, in C
            """
        #expect(try await shell("episodes settings Show \(options)").lines == [expected])

        let stored = try await feed(printedBy: "settings Show --leave-folder a --paused no")
        #expect(stored["order"] as? String == "oldest")
        #expect(stored["queuesNewEpisodes"] as? Bool == true)
        #expect(stored["isRefreshPaused"] as? Bool == false)
        #expect(stored["downloadCount"] as? Int == 2)
        #expect(stored["fetchesTranscripts"] as? Bool == true)
        #expect(stored["folders"] as? [[String]] == [["C"]])
    }
}
