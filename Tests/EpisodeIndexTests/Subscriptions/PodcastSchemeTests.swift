import EpisodeHTTP
import EpisodeIndex
import EpisodeKit
import Foundation
import Testing

@testable import EpisodeTestSupport

struct PodcastSchemeTests {
    let server = Server()

    private func harness() throws -> Harness {
        try Harness { $0.transport = Rerouted(server: server, putsSchemeInPath: true) }
    }

    @Test(arguments: ["feed://show.example/rss", "podcast://show.example/rss", "ITPC://show.example/rss"])
    func httpsComesFirst(address: String) async throws {
        server.serve("*", rss(items(1...2)))
        let harness = try harness()
        #expect(try await harness.library.findFeeds(for: address).map(\.source) == ["https://show.example/rss".url])
        for _ in 1...2 { try await harness.library.subscribe(to: address.url) }
        #expect(try await harness.library.subscriptions().map(\.source) == ["https://show.example/rss".url])
        #expect(Set(server.paths) == ["/https/rss"])
    }

    @Test func httpIsTakenIfHTTPSGivesNoFeed() async throws {
        server.serve("/http/rss", rss(items(1...2)))
        let harness = try harness()
        #expect(try await harness.library.subscribe(to: "feed://show.example/rss".url).source?.scheme == "http")
        #expect(server.paths == ["/https/rss", "/http/rss"])
        #expect(try await harness.library.findFeeds(for: "feed://show.example/rss").map(\.source?.scheme) == ["http"])
    }

    @Test func aNamedSchemeIsKeptAndItsSubscriptionIsFound() async throws {
        server.serve("*", rss(items(1...2)))
        let harness = try harness()
        let feed = try await harness.library.subscribe(to: "feed:http://show.example/rss".url)
        #expect(try await harness.library.subscribe(to: "feed://show.example/rss".url).id == feed.id)
        #expect(server.paths == ["/http/rss"])
        #expect(try await harness.library.findFeeds(for: "show.example/rss").map(\.subscriptionID) == [feed.id])
    }
}
