import EpisodeKit
import Foundation
import Testing

@testable import EpisodeIndex
@testable import EpisodeTestSupport

struct TranscriptFetchingTests {
    let harness: Harness
    var transcripts: Transcripts { harness.library.transcripts }
    var server: Server { harness.server }

    init() throws { harness = try Harness() }

    private func tag(_ path: String, _ type: String, _ more: String = "", on other: Server? = nil) -> String {
        "<podcast:transcript url=\"\((other ?? server).url(path))\" type=\"\(type)\" \(more)/>"
    }

    private func subscribe(_ tags: String) async throws -> EpisodeID {
        try await harness.subscribe(rss([Item(1, extra: tags)], channel: "<language>en-gb</language>"))
        return try await harness.rows().rows[0].id
    }

    private func srt(_ text: String) -> String { "1\n00:00:01,000 --> 00:00:02,000\n\(text)\n" }

    @Test func triesTheFormatsInOrderAndStoresTheFirstThatWorks() async throws {
        let id = try await subscribe(
            tag("/de", "application/json", "language='de'") + tag("/html", "text/html") + tag("/srt", "application/srt")
                + tag("/gone", "text/vtt") + tag("/page", "text/vtt", "language='EN'") + tag("/cut", "application/json")
        )
        server.serve("/cut", #"{"segments": [{"start": 1, "text": "One"}, {"sta"#)
        server.serve("/page", "<html><body><p>Please log in.</p></body></html>")
        server.serve("/srt", srt("Hello"))
        for _ in 1...2 { #expect(try await transcripts.transcript(of: id)?.cues.map(\.text) == ["Hello"]) }
        #expect(server.paths == ["/feed", "/cut", "/gone", "/page", "/srt"])
        #expect(try await transcripts.search("hello").count == 1)
    }

    @Test(arguments: [("00:01 Timed", "Timed"), ("Untimed", "Long"), (nil, "Long")] as [(String?, String)])
    func timesCountForMoreThanTheFormat(plain: String?, firstWord: String) async throws {
        let id = try await subscribe(
            tag("/error", "text/html") + tag("/long", "text/html") + tag("/plain", "text/plain"))
        server.serve("/error", "<h1>Not found</h1>")
        server.serve("/long", "<p>\("Long ".times(300))</p>")
        if let plain { server.serve("/plain", plain) }
        #expect(try await transcripts.transcript(of: id)?.cues.first?.text.hasPrefix(firstWord) == true)
    }

    @Test func aFailureNamesTheHostAndKeepsWhatIsStored() async throws {
        let id = try await subscribe(tag("/SECRET", "text/vtt"))
        #expect(
            await failure(LibraryError.self) { try await transcripts.transcript(of: id) as Any }?.description
                == "127.0.0.1: the server answered 404 (there is no such file)")
        server.serve("/SECRET", srt("Hello"))
        try await transcripts.fetch(for: id)
        server.serve("/SECRET", "WEBVTT\n")
        #expect(
            await failure(LibraryError.self) { try await transcripts.fetch(for: id) as Any }?.code
                == .unreadableTranscript)
        #expect(try await transcripts.transcript(of: id)?.cues.count == 1)
    }

    @Test func aFeedCannotNameALocalFile() async throws {
        let file = try harness.scratch.write(srt("Private"), to: "a.srt")
        let id = try await subscribe("<podcast:transcript url=\"\(file)\" type=\"text/vtt\"/>")
        #expect(try await transcripts.transcript(of: id) == nil)
    }

    @Test func aFeedsPasswordGoesOnlyToItsOwnServer() async throws {
        let other = Server()
        server.serve("/feed", rss([Item(1, extra: tag("/a", "text/vtt", on: other) + tag("/b", "text/plain"))]))
        server.serve("/b", "Hello")
        try await harness.library.subscribe(to: server.url("/feed", user: "me:SECRET"))
        _ = try await transcripts.transcript(of: harness.rows().rows[0].id)
        #expect(other.requests.map { $0.headers["authorization"] } == [nil])
        #expect(server.requests.map { $0.headers["authorization"] != nil } == [true, true])
    }

    @Test func aRefreshFetchesForChosenShowsNewestFirst() async throws {
        server.route("*") { $0.path == "/22" ? Server.Reply(status: 404) : .text(srt("Hello")) }
        let feed = try await harness.subscribe(
            rss((1...23).map { Item($0, extra: tag("/\($0)", "text/vtt")) } + [Item(24)]))
        let attachedTo = try await harness.rows().rows[1].id
        let attached = Transcript(cues: [.init(text: "Mine")])
        try await transcripts.attach(attached, to: attachedTo)
        func fetchedByRefresh() async throws -> [String] {
            let count = server.paths.count
            try await harness.refresh()
            return Array(server.paths.dropFirst(count + 1))
        }
        #expect(try await fetchedByRefresh() == [])
        try await harness.library.updateSettings(of: feed.id) { $0.fetchesTranscripts = true }
        #expect(try await fetchedByRefresh() == (3...22).reversed().map { "/\($0)" })
        #expect(try await fetchedByRefresh() == ["/2", "/1"])
        #expect(try await fetchedByRefresh() == [])
        #expect(try await transcripts.search("hello").count == 21)
        #expect(try await transcripts.transcript(of: attachedTo) == attached)
    }
}
