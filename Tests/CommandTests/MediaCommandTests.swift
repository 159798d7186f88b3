import Foundation
import Testing

@testable import EpisodeTestSupport

/// `download`, `downloads`, `transcript` and `search --spoken`.
struct MediaCommandTests {
    let shell = Shell()
    let server = Server()
    /// Of episodes 1 and 2.
    var ids: [String] = []

    init() async throws {
        let items = [1, 2].map { number in
            var item = Item(
                number, extra: "<podcast:transcript url=\"\(server.url("/\(number).vtt"))\" type=\"text/vtt\"/>")
            item.media = server.url("/\(number).mp3").absoluteString
            return item
        }
        server.route("/1.mp3") { .file(audio(), for: $0) }
        try shell.folder.write(rss(items), to: "show.xml")
        try await shell("episodes add show.xml")
        ids = try await rows("--order oldest").compactMap { $0["id"] as? String }
    }

    private func rows(_ options: String) async throws -> [[String: Any]] {
        let sections = try await json(shell("episodes list --json \(options)").data)["sections"] as? [[String: Any]]
        return sections?.flatMap { $0["rows"] as? [[String: Any]] ?? [] } ?? []
    }

    private var files: [URL] { Paths.files(in: shell.folder["out"]) }

    @Test func downloadsToAFolderAndOneFailureStopsNoOther() async throws {
        let result = try await shell("episodes download \(ids[1]) \(ids[0]) --to out")
        #expect(result.status == 1)
        #expect(result.lines == files.map(\.path))
        #expect(result.errors.hasSuffix("Episode 2: 127.0.0.1: the server answered 404 (there is no such file)\n"))
        #expect(try files.map { try Data(contentsOf: $0) } == [audio()])
        #expect(try await rows("--downloaded").map { $0["downloadPath"] as? String } == files.map(\.path))

        let playlist = try await shell("episodes export --format m3u --local").lines.filter { !$0.hasPrefix("#") }
        #expect(playlist == [server.url("/2.mp3").absoluteString] + files.map(\.path))
        #expect(try await !shell("episodes export --format m3u").output.contains("/out/"))
        let listed = try await json(shell("episodes downloads --json").data)["downloads"] as? [[String: Any]]
        #expect(listed?.map { $0["state"] as? String } == ["failed", "finished"])
        try await shell("episodes downloads remove \(ids[0])")
        #expect(files == [])
    }

    @Test func aDownloadIsAddedPausedResumedAndFetched() async throws {
        let steps: KeyValuePairs = ["add --to out": "waiting", "pause": "paused", "resume": "waiting"]
        for (action, state) in steps {
            let line = "episodes downloads \(action) \(ids[0]) --json"
            #expect(try await shell.first(of: "downloads", printedBy: line)["state"] as? String == state)
        }
        #expect(try await shell.list("episodes download --json --jobs 1 --timeout 100").titles == ["Episode 1"])
        let finished = try await shell.first(of: "downloads", printedBy: "episodes downloads --json")
        #expect(finished["downloadPath"] as? String == files.first?.path)
        #expect(finished["episodeTitle"] as? String == "Episode 1")
        #expect(finished["receivedBytes"] as? Int == audio().count)
        #expect(finished["totalBytes"] as? Int == audio().count)
        #expect(finished["isManual"] as? Bool == true)
        #expect(finished["differsFromEarlierCopy"] as? Bool == false)
    }

    @Test func aDownloadIsTriedAsOftenAsAsked() async throws {
        server.serve("/1.mp3", .init(status: 503))
        #expect(try await shell("episodes download \(ids[0]) --attempts 1").status == 1)
        #expect(server.requests.count == 1)
        let failed = try await shell.first(of: "downloads", printedBy: "episodes downloads --json")
        #expect(failed["errorCode"] as? String == "refused")
    }

    @Test func aTranscriptIsFetchedAgainOnRequestAndRemoved() async throws {
        for (word, options, expected) in [("ebb", "", "ebb"), ("flood", "", "ebb"), ("flood", "--force", "flood")] {
            server.serve("/1.vtt", "WEBVTT\n\n00:01.000 --> 00:02.000\n\(word)")
            #expect(try await shell("episodes transcript \(ids[0]) \(options)").lines == ["[0:01] " + expected])
        }
        try await shell("episodes transcript \(ids[0]) --remove")
        #expect(try await shell("episodes search --spoken flood --json").lines == [#"{"hits":[]}"#])
    }

    @Test func aKillInMidTransferIsResumed() async throws {
        server.script("/1.mp3", [{ .file(audio(), for: $0).stalled(after: 100_000) }, { .file(audio(), for: $0) }])
        try await shell(
            """
            episodes download \(ids[0]) --to out &
            until [ "$(cat out/* | wc -c)" -eq 100000 ] || ! kill -0 $!; do sleep 0.05; done
            kill -KILL $!; wait
            """)
        #expect(try await rows("--downloaded").isEmpty)
        #expect(files.map(\.pathExtension) == ["part"])
        #expect(try await shell("episodes downloads").output.contains("waiting   100 kB of 200 kB  Episode 1"))
        #expect(try await shell("episodes download").status == 0)
        #expect(try files.map { try Data(contentsOf: $0) } == [audio()])
        #expect(server.requests.map { $0.rangeStart != nil } == [false, true])
    }

    @Test func aWriteThatFailsLeavesNoEpisode() async throws {
        server.serve("/1.mp3", .init(body: audio(count: 2_000_000)))
        let result = try await shell("ulimit -f 1000; episodes download \(ids[0]) --to out")
        #expect(result.status == 1)
        #expect(result.errors.contains("out: a download cannot be written: File too large"))
        #expect(files == [])
    }

    @Test func thePolicyIsStoredAndCarriedOut() async throws {
        let set = try await shell("episodes downloads --queued yes --delete-played YES --quota 1.5GB")
        #expect(set.lines == ["Policy: downloads what is queued, deletes what is played, keeps at most 1.5 GB"])
        let policy = #""policy":{"deletesPlayed":true,"downloadsQueued":true,"maximumBytes":1500000000}"#
        #expect(try await shell("episodes downloads --json").output.contains(policy))
        try await shell("episodes queue add \(ids[0]); episodes download")
        #expect(try await rows("--downloaded").count == 1)
        try await shell("episodes played \(ids[0]); episodes download")
        #expect(Paths.files(in: shell.folder["index-downloads"]) == [])
        #expect(
            try await shell("episodes settings Show --download 3 --transcripts yes").output.contains(
                "newest 3, fetches"))
        #expect(try await shell("episodes downloads --quota lots").status == 2)
    }

    @Test func readsFetchesAttachesAndSearchesTranscripts() async throws {
        server.serve(
            "/1.vtt", "WEBVTT\n\n01:05.900 --> 01:07.000\n<v Ada>We took the\n\n01:07.000 --> 01:09.000\n<v Ada>ferry.")
        #expect(try await shell("episodes transcript \(ids[0])").lines == ["[1:05] Ada: We took the ferry."])
        try shell.folder.write(
            #"{"segments": [{"start": 2, "end": 3, "text": "No \u009b31m ferry"}]}"#, to: "heard.json")
        let cues = try await json(shell("episodes transcript heard.json --json").data)["cues"] as? [NSDictionary]
        #expect(cues?.first?["startSeconds"] as? Double == 2)
        #expect(cues?.first?["endSeconds"] as? Double == 3)
        #expect(try await shell("episodes transcript - --vtt <heard.json").lines[1] == "00:00:02.000 --> 00:00:03.000")
        try await shell("episodes transcript \(ids[1]) --attach heard.json")

        let hits = try await json(shell("episodes search --spoken the ferry --json").data)["hits"] as? [[String: Any]]
        let hit = try #require(hits?.first)
        #expect(hit["episodeID"] as? String == ids[0])
        #expect(hit["startSeconds"] as? Double == 65.9)
        #expect(hit["speaker"] as? String == "Ada")
        #expect(hits?.count == 1)
        let printed = try await shell("episodes search --spoken ferry")
        #expect(printed.lines.count == 4)
        #expect(printed.lines[3] == "    1:07  Ada: We took the ferry.")
        #expect(!printed.output.unicodeScalars.contains("\u{9B}"))
        #expect(try await shell("episodes transcript gone.srt").errors.hasSuffix("gone.srt: there is no such file\n"))
    }
}
