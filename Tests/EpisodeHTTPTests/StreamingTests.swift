import Foundation
import Testing

@testable import EpisodeHTTP
@testable import EpisodeTestSupport

struct StreamingTests {
    let server = Server()
    let recorder = Recorder()

    @Test(arguments: Backend.allCases, ["POST", "PUT", "PATCH", "DELETE"])
    func sendsAnyMethodWithItsBody(backend: Backend, method: String) async throws {
        let url = server.route("/a") { Server.Reply(body: $0.body) }
        let body = Data([0, 1, 2]) + "text ".times(5000).data
        let request = StreamingRequest(url: url, method: method, headers: ["Content-Type": "a/b"], body: body)
        try await backend.makeTransport().send(request, to: recorder)
        #expect(server.requests.map(\.method) == [method])
        #expect(server.requests.first?.headers["content-type"] == "a/b")
        #expect(recorder.body.value == body)
    }

    @Test(arguments: Backend.allCases)
    func waitsForNoBodyAfterHEAD(backend: Backend) async throws {
        let url = server.serve("/a", .init(body: "Hello".data, keepsAlive: true))
        try await backend.makeTransport().send(StreamingRequest(url: url, method: "HEAD"), to: recorder)
        #expect(recorder.heads.value.map { $0.headers["content-length"] } == ["5"])
        #expect(recorder.body.value.isEmpty)
    }

    @Test(arguments: ["", "get", "GET / HTTP/1.1\r\nX:"])
    func refusesWhatIsNoMethod(method: String) async {
        let request = StreamingRequest(url: server.url("/a"), method: method)
        let error = await failure(TransportError.self) { try await SystemTransport().send(request, to: recorder) }
        #expect(error?.code == .unsupportedRequest)
        #expect(server.requests.isEmpty)
    }

    @Test(arguments: Backend.allCases)
    func keepsRepeatedHeadersInBothDirections(backend: Backend) async throws {
        let url = server.serve("/a", .init(cookies: ["a=1", "b=2"]))
        let request = StreamingRequest(url: url, headers: ["X-Tag": "one", "X-Tag": "two"])
        try await backend.makeTransport().send(request, to: recorder)
        #expect(server.requests.first?.headers["x-tag"] == "one,two")
        let cookies = recorder.heads.value.first?.headers.values(named: "set-cookie")
        #expect(cookies == (backend == .urlSession ? ["a=1, b=2"] : ["a=1", "b=2"]))
    }

    @Test(arguments: Backend.allCases)
    func handsOverTheBodyBeforeItHasEnded(backend: Backend) async throws {
        let url = server.serve("/a", .init(body: Data(count: 200_000), stallAfter: 100_000))
        let task = Task { try await backend.makeTransport().send(StreamingRequest(url: url), to: recorder) }
        try await eventually { recorder.body.value.count == 100_000 }
        #expect(recorder.heads.value.map(\.status) == [200])
        task.cancel()
        await #expect(throws: CancellationError.self) { try await task.value }
    }

    @Test(arguments: Backend.allCases)
    func aReceiverCanEndTheExchange(backend: Backend) async {
        let url = server.serve("/a", .init(body: Data(count: 200_000), stallAfter: 100_000))
        await #expect(throws: Recorder.Enough.self) {
            try await backend.makeTransport().send(StreamingRequest(url: url), to: Recorder(throwingPast: 10))
        }
    }

    @Test(arguments: Backend.allCases)
    func givesUpOnAReplyThatStalls(backend: Backend) async {
        var request = StreamingRequest(url: server.serve("/a", .init(body: Data(count: 2000), stallAfter: 1000)))
        request.stallTimeout = 0.2
        let error = await failure(TransportError.self) { try await backend.makeTransport().send(request, to: recorder) }
        #expect(error?.description == "127.0.0.1: the server sent nothing for 0.2 seconds")
    }

    @Test func eachPieceOfAReplyPutsOffTheStall() async throws {
        var request = StreamingRequest(url: server.url("/a"))
        request.stallTimeout = 10
        let watchdog = Watchdog(request, before: recorder)
        let firstDeadline = ContinuousClock.now + .seconds(10)
        #expect(throws: TransportError.self) { try watchdog.secondsLeft(at: firstDeadline) }

        try await eventually { ContinuousClock.now + .seconds(9.999) > firstDeadline }
        try watchdog.receive(body: Data(count: 1))
        #expect(try watchdog.secondsLeft(at: firstDeadline) > 0)
    }

    @Test(arguments: Backend.allCases)
    func givesUpOnAReplyThatKeepsComingForTooLong(backend: Backend) async {
        var request = StreamingRequest(url: server.serve("/a", .init(body: Data(count: 120_000), dripInterval: 0.1)))
        request.timeout = 0.3
        let error = await failure(TransportError.self) { try await backend.makeTransport().send(request, to: recorder) }
        #expect(error?.description == "127.0.0.1: the server took more than 0.3 seconds")
    }

    @Test(arguments: Backend.allCases)
    func aReceiverThatBlocksHoldsUpNoOtherRequest(backend: Backend) async throws {
        struct Blocker: ResponseReceiver {
            let isBlocking = Locked(false)
            let mayGoOn = DispatchSemaphore(value: 0)

            func receive(head: ResponseHead) {
                isBlocking.update { $0 = true }
                mayGoOn.wait()
            }

            func receive(body: Data) {}
        }
        let transport = backend.makeTransport()
        let blocker = Blocker()
        let slowRequest = StreamingRequest(url: server.serve("/slow", "Slow"))
        let slow = Task { try await transport.send(slowRequest, to: blocker) }
        try await eventually { blocker.isBlocking.value }

        let other = try? await transport.get(TransportRequest(url: server.serve("/other", "Other")))
        #expect(other?.body.text == "Other")
        blocker.mayGoOn.signal()
        try await slow.value
    }

    @Test(arguments: Backend.allCases)
    func errorsNameTheHostAndTheCause(backend: Backend) async {
        func description(_ url: URL) async -> String? {
            await failure(TransportError.self) { try await backend.makeTransport().get(TransportRequest(url: url)) }?
                .description
        }
        // A server that has gone keeps its port, on which nobody listens.
        let closed = Server().url("/SECRET")
        #expect(await description(closed) == "127.0.0.1: could not connect to the server")
        let cut = server.serve("/SECRET", .init(body: Data(count: 2000), cutAfter: 1000))
        #expect(await description(cut) == "127.0.0.1: the connection broke off before the end of the reply")
    }

    @Test(arguments: Backend.allCases)
    func refusesAnUntrustedCertificate(backend: Backend) async throws {
        let secure = try await SecureServer(serving: "Hello")
        defer { withExtendedLifetime(secure) {} }
        let error = await failure(TransportError.self) {
            try await backend.makeTransport().get(TransportRequest(url: secure.url))
        }
        #expect(error?.host == "127.0.0.1")
        #expect(error?.reason.contains("certificate") == true)
    }

    // MARK: - Through the client

    @Test(arguments: Backend.allCases)
    func aChainKeepsItsHeadersAndEscapesButNotItsCredentials(backend: Backend) async throws {
        let other = Server()
        let last = other.serve("/t/https%3A%2F%2Fb.example/a.mp3?s=a%2Fb", "Hello")
        for hop in 0..<20 {
            server.serve("/\(hop)", .redirect(302, to: hop < 19 ? "/\(hop + 1)" : last.absoluteString))
        }
        let client = HTTPClient(transport: backend.makeTransport(), requestsPerHost: 1)
        let request = StreamingRequest(url: server.url("/0", user: "me:SECRET"), headers: ["Range": "bytes=1-"])
        try await client.send(request) { _ in recorder }
        #expect(recorder.body.value.text == "Hello")
        #expect(recorder.heads.value.count == 1)
        #expect(
            (server.requests + other.requests).map { $0.headers["range"] } == Array(repeating: "bytes=1-", count: 21))
        #expect(server.requests.allSatisfy { $0.headers["authorization"] != nil })
        #expect(other.requests.map { $0.headers["authorization"] } == [nil])
    }

    @Test func aPostIsNotSentOnToAnotherAddress() async throws {
        let url = server.serve("/a", .redirect(307, to: "/b"))
        let client = HTTPClient(transport: SystemTransport(), requestsPerHost: 1)
        try await client.send(StreamingRequest(url: url, method: "POST", body: Data())) { _ in recorder }
        #expect(recorder.heads.value.map(\.status) == [307])
        #expect(server.paths == ["/a"])
    }

    @Test func aTransportThatOnlyStreamsAlsoGets() async throws {
        struct Streamer: StreamingHTTPTransport {
            func send(_ request: StreamingRequest, to receiver: any ResponseReceiver) async throws {
                try await SystemTransport().send(request, to: receiver)
            }
        }
        #expect(try await Streamer().get(TransportRequest(url: server.serve("/a", "Hello"))).body.text == "Hello")
    }
}
