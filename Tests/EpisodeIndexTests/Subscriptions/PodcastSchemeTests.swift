import EpisodeHTTP
import EpisodeIndex
import EpisodeKit
import Foundation
import Testing

@testable import EpisodeTestSupport

struct PodcastSchemeTests {
    enum HTTPSBehaviour: Equatable {
        case isAbsent, isUntrusted, breaksOff, redirectsToNowhere
        case answers(Int)
    }

    /// Fails where no exchange would come about, and sends all else to the test's server.
    private struct Transport: HTTPTransport {
        let rerouted: Rerouted
        let https: HTTPSBehaviour

        func get(_ request: TransportRequest) async throws -> TransportResponse {
            let host = request.url.host
            if request.url.scheme == "https" {
                if https == .isAbsent || host == "gone.example" { throw TransportError.unreachable(host) }
                if https == .isUntrusted { throw TransportError.untrusted(host) }
            }
            return try await rerouted.get(request)
        }
    }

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

    /// With http, the feed is always there.
    private func harness(whereHTTPS behaviour: HTTPSBehaviour) throws -> Harness {
        server.serve("/http/rss", rss(items(1...2)))
        switch behaviour {
        case .answers(let status): server.serve("/https/rss", .init(status: status))
        case .breaksOff: server.serve("/https/rss", .init(body: Data(count: 2000), cutAfter: 1000))
        case .redirectsToNowhere: server.serve("/https/rss", .redirect(302, to: "https://gone.example/rss"))
        case .isAbsent, .isUntrusted: break
        }
        let rerouted = Rerouted(server: server, putsSchemeInPath: true)
        return try Harness { $0.transport = Transport(rerouted: rerouted, https: behaviour) }
    }

    @Test(arguments: ["feed://show.example/rss?token=a8f3k2", "show.example/rss"])
    func httpIsTakenIfThereIsNoHTTPSServer(text: String) async throws {
        let harness = try harness(whereHTTPS: .isAbsent)
        let library = harness.library
        #expect(try await library.findFeeds(for: text).map(\.source?.scheme) == ["http"])
        #expect(try await library.subscribe(to: "feed://show.example/rss".url).source?.scheme == "http")
    }

    @Test(arguments: [
        HTTPSBehaviour.isUntrusted, .answers(401), .answers(404), .answers(503), .breaksOff, .redirectsToNowhere,
    ])
    func httpIsNotTriedIfAnHTTPSServerFails(behaviour: HTTPSBehaviour) async throws {
        let harness = try harness(whereHTTPS: behaviour)
        for text in ["feed://show.example/rss", "show.example/rss"] {
            await #expect(throws: LibraryError.self) { try await harness.library.findFeeds(for: text) }
        }
        await #expect(throws: LibraryError.self) {
            try await harness.library.subscribe(to: "feed://show.example/rss".url)
        }
        #expect(!server.paths.contains("/http/rss"))
    }

    @Test func aPasswordNeverFallsBackToHTTP() async throws {
        let harness = try harness(whereHTTPS: .isAbsent)
        let library = harness.library
        let address = "feed://me:word@show.example/rss"
        let credentials = Credentials(user: "me", password: "word")
        let errors = [
            await failure(LibraryError.self) { try await library.findFeeds(for: address) },
            await failure(LibraryError.self) { try await library.subscribe(to: address.url) },
            await failure(LibraryError.self) {
                try await library.subscribe(to: "feed://show.example/rss".url, credentials: credentials)
            },
        ]
        for error in errors { #expect(error?.reason.hasSuffix("start the address with http://") == true) }
        #expect(server.requests.isEmpty)
    }

    @Test(arguments: [HTTPSBehaviour.isAbsent, .answers(503)])
    func aFailedFeedWithAPasswordIsKeptAtItsHTTPSAddress(behaviour: HTTPSBehaviour) async throws {
        let harness = try harness(whereHTTPS: behaviour)
        var options = RefreshOptions()
        options.keepsFailedFeeds = true
        _ = try await harness.library.subscribe(to: ["feed://me:word@show.example/rss".url], options: options)
        try await harness.refresh()
        #expect(try await harness.source() == "https://show.example/rss".url)
        #expect(!server.paths.contains("/http/rss"))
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
