import EpisodeHTTP
import EpisodeIndex
import Foundation
import Testing

@testable import EpisodeTestSupport

struct MobileDataTests {
    /// Refuses requests as URLSession does on a phone that has only mobile data, in Low Data Mode.
    private struct MobileTransport: StreamingHTTPTransport {
        func send(_ request: StreamingRequest, to receiver: any ResponseReceiver) async throws {
            guard request.allowsExpensiveNetworkAccess, request.allowsConstrainedNetworkAccess else {
                throw TransportError.networkNotAllowed(request.url.host)
            }
            try await SystemTransport().send(request, to: receiver)
        }
    }

    /// A library whose policy wants its one episode.
    private func harness(allowingExpensive: Bool = false, constrained: Bool = false) async throws -> DownloadHarness {
        let harness = try await DownloadHarness {
            $0.transport = MobileTransport()
            if allowingExpensive { $0.downloads.allowsAutomaticOnExpensiveNetworks = true }
            if constrained { $0.downloads.allowsAutomaticOnConstrainedNetworks = true }
        }
        let feed = try await harness.library.subscriptions()[0]
        try await harness.library.updateSettings(of: feed.id) { $0.downloadCount = 1 }
        return harness
    }

    @Test func anAutomaticDownloadIsHeldBackUntilItIsAskedFor() async throws {
        let harness = try await harness()
        try await harness.downloads.run()
        let held = try #require(await harness.download())
        #expect(held.state == .failed)
        #expect(held.error?.code == .networkNotAllowed)
        #expect(try #require(held.retryAfter).timeIntervalSinceNow <= 60)
        #expect(harness.media.requests.isEmpty)

        #expect(try await harness.fetch().state == .finished)
    }

    @Test(arguments: [true, false], [true, false])
    func eachKindOfNetworkHasItsSetting(expensive: Bool, constrained: Bool) async throws {
        let harness = try await harness(allowingExpensive: expensive, constrained: constrained)
        let request = try #require(await harness.downloads.pendingRequests().first)
        #expect(request.allowsExpensiveNetworkAccess == expensive)
        #expect(request.allowsConstrainedNetworkAccess == constrained)

        try await harness.downloads.run()
        let isAllowed = expensive && constrained
        #expect(try await harness.downloaded() == (isAllowed ? [1] : []))
    }
}
