import EpisodeHTTP
import Foundation
import Testing

@testable import EpisodeTestSupport

struct HTTPClientTests {
    /// An app's own transport.
    private struct CustomTransport: HTTPTransport {
        let handle: @Sendable (TransportRequest) async throws -> TransportResponse

        func get(_ request: TransportRequest) async throws -> TransportResponse { try await handle(request) }
    }

    let server = Server()
    let client = HTTPClient(transport: SystemTransport(), requestsPerHost: 4)

    // MARK: - Redirects

    @Test(arguments: [
        ([301, 308], "/2"), ([301, 302], "/1"), ([302, 301], "/0"), ([303], "/0"), ([307], "/0"), ([], "/0"),
    ])
    func thePermanentAddressEndsAtTheFirstTemporaryRedirect(statuses: [Int], permanentPath: String) async throws {
        for (step, status) in statuses.enumerated() {
            server.serve("/\(step)", .redirect(status, to: "/\(step + 1)"))
        }
        let last = server.serve("/\(statuses.count)", "Hello")
        let reply = try await client.get(server.url("/0"))
        #expect(reply.body.text == "Hello")
        #expect(reply.url == last)
        #expect(reply.permanentURL == server.url(permanentPath))
    }

    @Test func followsThirtyRedirectsAndNoMore() async {
        server.route("*") { .redirect(302, to: $0.path + "x") }
        let error = await failure(TransportError.self) { try await client.get(server.url("/")) }
        #expect(error?.description == "127.0.0.1: there are more than 30 redirects")
        #expect(server.requests.count == 31)
    }

    @Test func noticesALoop() async {
        server.serve("/a", .redirect(302, to: "/b"))
        let url = server.serve("/b", .redirect(302, to: "/a"))
        let error = await failure(TransportError.self) { try await client.get(url) }
        #expect(error?.description == "127.0.0.1: the redirects form a loop")
        #expect(server.paths == ["/b", "/a", "/b", "/a"])
    }

    @Test(arguments: [[:], ["Location": Paths.sample("harbour-lights.xml").absoluteString]])
    func aRedirectMustLeadToTheWeb(headers: [String: String]) async {
        let url = server.serve("/a", .init(status: 301, headers: headers))
        #expect(await failure(TransportError.self) { try await client.get(url) }?.code == .badRedirect)
    }

    // MARK: - Validators

    @Test(arguments: ["/a", "/b", "/c", "/b?page=2"])
    func validatorsGoOnlyToTheAddressThatGaveThem(owner: String) async throws {
        server.serve("/a", .redirect(302, to: "/b"))
        server.serve("/b", .redirect(302, to: "/c"))
        let validators = HTTPClient.Validators(url: server.url(owner), etag: "one", lastModified: "today")
        _ = try await client.get(server.url("/a"), maximumBytes: 100, validators: validators)
        #expect(server.paths == ["/a", "/b", "/c"])
        for request in server.requests {
            #expect(request.headers["if-none-match"] == (request.path == owner ? "one" : nil))
            #expect(request.headers["if-modified-since"] == (request.path == owner ? "today" : nil))
        }
    }

    // MARK: - Credentials

    @Test func credentialsGoOnlyToTheirOwnServer() async throws {
        let other = Server()
        server.serve("/a", .redirect(302, to: other.url("/b", user: "planted:word").absoluteString))
        other.serve("/b", .redirect(302, to: server.serve("/c", "Hello").absoluteString))
        let reply = try await client.get(server.url("/a", user: "me:SECRET"))
        #expect(server.requests.map { $0.headers["authorization"] } == ["Basic bWU6U0VDUkVU", "Basic bWU6U0VDUkVU"])
        #expect(other.requests.map { $0.headers["authorization"] } == [nil])
        #expect(reply.permanentURL == server.url("/a"))
    }

    @Test func givenCredentialsWinOverThoseInTheAddress() async throws {
        _ = try await client.get(
            server.url("/a", user: "old:word"), credentials: Credentials(user: "me", password: "SECRET"))
        #expect(server.requests.map { $0.headers["authorization"] } == ["Basic bWU6U0VDUkVU"])
    }

    @Test func credentialsNeverPrint() {
        let credentials = Credentials(user: "SECRET", password: "SECRET")
        var text = "\(credentials) \(String(reflecting: credentials))"
        dump(credentials, to: &text)
        #expect(!text.contains("SECRET"))
    }

    // MARK: - The limit for each host

    /// The server answers nothing until a whole group has come, so too little concurrency never finishes.
    @Test(arguments: [1, 3])
    func sendsAsManyRequestsAtOnceAsTheLimitAllows(limit: Int) async throws {
        let client = HTTPClient(transport: SystemTransport(), requestsPerHost: limit)
        let paths = (1...4 * limit).map { "/\($0)" }
        for path in paths { server.hold(path) }
        try await withThrowingTaskGroup(of: HTTPClient.Reply.self) { group in
            for path in paths {
                group.addTask { try await client.get(server.url(path)) }
            }
            for step in 1...4 {
                try await eventually { server.requests.count >= step * limit }
                // A whole exchange by another client gives any request beyond the limit the time to arrive.
                let bystander = Server()
                _ = try await client.get(bystander.serve("/", ""))
                for path in server.paths { server.release(path) }
            }
            try await group.waitForAll()
        }
        #expect(server.state.value.mostActive == limit)
    }

    @Test func allClientsShareOneCount() async throws {
        let narrow = HTTPClient(transport: SystemTransport(), requestsPerHost: 1)
        server.hold("/first")
        async let first = client.get(server.url("/first"))
        try await eventually { server.paths == ["/first"] }
        async let waiting = narrow.get(server.url("/waiting"))
        for _ in 1...3 { _ = try await client.get(server.url("/passing")) }
        #expect(!server.paths.contains("/waiting"))
        server.release("/first")
        _ = try await (first, waiting)
        #expect(server.paths.last == "/waiting")
    }

    @Test func aBusyHostDelaysNoOther() async throws {
        // Both names lead to the one server.
        let transport = CustomTransport { request in
            try await SystemTransport().get(TransportRequest(url: server.url(request.url.path)))
        }
        let client = HTTPClient(transport: transport, requestsPerHost: 1)
        server.hold("/slow")
        async let slow = client.get("http://busy.example/slow".url)
        try await eventually { server.paths == ["/slow"] }
        _ = try await client.get("http://idle.example/quick".url)
        #expect(server.state.value.active == 1)
        server.release("/slow")
        _ = try await slow
    }

    @Test func aCancelledOrFailedRequestGivesUpItsTurn() async throws {
        let client = HTTPClient(transport: SystemTransport(), requestsPerHost: 1)
        server.hold("/first")
        let first = Task { try await client.get(server.url("/first")) }
        try await eventually { server.paths == ["/first"] }
        let hasStarted = Locked(false)
        let waiting = Task {
            hasStarted.update { $0 = true }
            return try await client.get(server.url("/waiting"))
        }
        try await eventually { hasStarted.value }
        waiting.cancel()
        await #expect(throws: CancellationError.self) { try await waiting.value }
        first.cancel()
        await #expect(throws: CancellationError.self) { try await first.value }

        let last = Task { try await client.get(server.url("/last")) }
        defer { last.cancel() }
        try await eventually { server.paths == ["/first", "/last"] }
    }

    // MARK: - Other transports

    @Test func holdsAnyTransportToTheSizeLimit() async {
        let careless = CustomTransport { try await SystemTransport().get(TransportRequest(url: $0.url)) }
        let url = server.serve("/a", "Hello")
        let client = HTTPClient(transport: careless, requestsPerHost: 1)
        #expect(await failure(TransportError.self) { try await client.get(url, maximumBytes: 4) }?.code == .tooLarge)
    }

    @Test func anotherTransportsErrorDoesNotQuoteTheAddress() async {
        let failing = CustomTransport {
            throw NSError(domain: "App", code: 7, userInfo: [NSLocalizedDescriptionKey: $0.url.absoluteString])
        }
        let client = HTTPClient(transport: failing, requestsPerHost: 1)
        let error = await failure(TransportError.self) { try await client.get(server.url("/SECRET")) }
        #expect(error?.description == "127.0.0.1: the request failed (App 7)")
    }
}
