import EpisodeHTTP
import EpisodeIndex
import EpisodeKit
import Foundation
import Testing

@testable import EpisodeServer
@testable import EpisodeTestSupport

struct EventTests {
    private func listen(to api: Running, headers: [String: String] = [:]) async throws -> (
        Running.Receiver, Task<Void, Never>
    ) {
        let events = Running.Receiver()
        let task = Task { _ = try? await api("GET events", headers: headers, to: events) }
        try await eventually { events.body.value.text.contains("event: ready") }
        return (events, task)
    }

    @Test func tellsOfAnotherProcesssChangeAlsoAfterAGap() async throws {
        try await Running.with { api in
            let ids = try await api.subscribe(to: api.items(1...2))
            let feed = try #require(await api.library.subscriptions().first?.id)
            let other = try await PodcastLibrary.open(fileURL: api.folder["index.sqlite"])
            let (events, task) = try await listen(to: api)
            try await other.setStarred(true, for: ids[0])
            let change = #"data: {"episodeIDs":["\#(ids[0])"],"feedIDs":["\#(feed)"],"topics":["marks"]}"#
            try await eventually { events.body.value.text.contains(change + "\n\n") }
            task.cancel()

            try await other.queue.append([ids[1]])
            let lastID = try #require(events.body.value.text.split(separator: "\n").last { $0.hasPrefix("id: ") })
            let (resumed, _) = try await listen(to: api, headers: ["Last-Event-ID": String(lastID.dropFirst(4))])
            try await eventually { resumed.body.value.text.contains(#"{"episodeIDs":["\#(ids[1])"]"#) }
            #expect(resumed.body.value.text.contains("queues"))
            #expect(!resumed.body.value.text.contains("marks"))
        }
    }

    @Test func refreshesOnItsScheduleAndTellsOfTheProgress() async throws {
        try await Running.with {
            $0.refreshInterval = 0.05
        } test: { api in
            try await api.subscribe(to: api.items(1...1))
            let (events, _) = try await listen(to: api)
            api.publisher.serve("/Show", rss(api.items(1...2)))
            let progress = "event: refresh\ndata: {\"completed\":1,\"refresh\":{\"added\":1,"
            try await eventually { events.body.value.text.contains(progress) }
        }
    }

    @Test func aStreamThatEndsFreesItsPlace() async throws {
        let hub = EventHub()
        var streams = try (0..<Limits.eventStreams).map { _ in try hub.listen() }
        #expect(await failure(APIError.self) { try hub.listen() }?.code == "tooManyStreams")
        streams.removeLast()
        streams.append(try hub.listen())
    }

    @Test func stoppingEndsARefreshThatHangs() async throws {
        try await Running.with { api in
            try await api.subscribe(to: api.items(1...1))
            api.publisher.hold("/Show")
            async let reply = try? api("POST refresh")
            try await eventually { api.publisher.paths.count == 2 }
            await api.server.stop()
            _ = await reply
            #expect((try? await api("GET feeds")) == nil)
        }
    }
}
