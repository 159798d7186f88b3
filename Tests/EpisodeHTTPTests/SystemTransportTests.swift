import EpisodeHTTP
import Foundation
import Testing

@testable import EpisodeTestSupport

struct SystemTransportTests {
    let server = Server()
    let transports = Dictionary(uniqueKeysWithValues: Backend.allCases.map { ($0, $0.makeTransport()) })

    private func get(_ url: URL, with backend: Backend, maximumBytes: Int = 1 << 20) async throws -> TransportResponse {
        var request = TransportRequest(url: url)
        request.maximumBytes = maximumBytes
        return try await get(request, with: backend)
    }

    private func get(_ request: TransportRequest, with backend: Backend) async throws -> TransportResponse {
        try await #require(transports[backend]).get(request)
    }

    private func errorCode(_ url: URL, with backend: Backend, maximumBytes: Int = 1 << 20) async -> TransportError.Code?
    {
        await failure(TransportError.self) { try await get(url, with: backend, maximumBytes: maximumBytes) }?.code
    }

    @Test(arguments: Backend.allCases, [200, 302, 401, 404, 503])
    func returnsTheReplyWhateverItsStatus(backend: Backend, status: Int) async throws {
        let headers = ["ETag": " \"a:b\" ", "Location": "/elsewhere", "WWW-Authenticate": "Basic realm=\"a\""]
        let response = try await get(
            server.serve("/a", .init(status: status, headers: headers, body: "Hello".data)), with: backend)
        #expect(response.status == status)
        #expect(response.header("etag") == "\"a:b\"")
        #expect(response.body.text == "Hello")
        #expect(server.paths == ["/a"])
    }

    @Test(arguments: Backend.allCases)
    func sendsHeadersButNoneWithALineBreak(backend: Backend) async throws {
        let headers = ["X-Plain": "one", "X-Broken": "two\r\nX-Smuggled: three"]
        _ = try await get(TransportRequest(url: server.serve("/a", ""), headers: headers), with: backend)
        let sent = try #require(server.requests.first).headers
        #expect(sent.filter { $0.key.hasPrefix("x-") } == ["x-plain": "one"])
    }

    @Test(arguments: Backend.allCases)
    func keepsNoCookies(backend: Backend) async throws {
        let url = server.serve("/a", .text("", headers: ["Set-Cookie": "a=1"]))
        for _ in 1...2 { _ = try await get(url, with: backend) }
        #expect(server.requests.map { $0.headers["cookie"] } == [nil, nil])
    }

    @Test(arguments: Backend.allCases, [true, false])
    func reusesAConnectionThatStaysOpen(backend: Backend, keepsAlive: Bool) async throws {
        server.route("*") { Server.Reply(body: $0.path.data, keepsAlive: keepsAlive) }
        for path in ["/a", "/b", "/c"] {
            #expect(try await get(server.url(path), with: backend).body.text == path)
        }
        #expect(server.requests.map(\.connection) == (keepsAlive ? [1, 1, 1] : [1, 2, 3]))
    }

    @Test(arguments: Backend.allCases)
    func reconnectsWhenTheServerHasClosedAnIdleConnection(backend: Backend) async throws {
        let url = server.serve("/a", .text("Hello", headers: ["Connection": "keep-alive"]))
        for _ in 1...2 { #expect(try await get(url, with: backend).body.text == "Hello") }
        #expect(server.requests.map(\.connection) == [1, 2])
    }

    @Test(arguments: Backend.allCases, [7, 4096, 1 << 20])
    func joinsAChunkedBodyAndKeepsTheConnection(backend: Backend, chunkSize: Int) async throws {
        let body = "Chunks may hold \r\n0\r\n\r\n too. ".times(2000).data
        let url = server.serve("/a", .init(body: body, keepsAlive: true, chunkSize: chunkSize))
        for _ in 1...2 {
            let response = try await get(url, with: backend)
            #expect(response.header("Content-Length") == nil)
            #expect(response.body == body)
        }
        #expect(server.requests.map(\.connection) == [1, 1])
    }

    @Test(arguments: Backend.allCases, [nil, 64] as [Int?])
    func capsTheBodyToTheByte(backend: Backend, chunkSize: Int?) async throws {
        let url = server.serve("/a", .init(body: Data(count: 1000), chunkSize: chunkSize))
        #expect(try await get(url, with: backend, maximumBytes: 1000).body.count == 1000)
        for limit in [999, 0, -1] {
            #expect(await errorCode(url, with: backend, maximumBytes: limit) == .tooLarge)
        }
    }

    @Test(arguments: Backend.allCases)
    func capsWhatComesOutOfGzip(backend: Backend) async throws {
        let packed = try await Shell()("head -c 500000 /dev/zero | gzip").data
        let url = server.serve("/a", .init(headers: ["Content-Encoding": "gzip"], body: packed, chunkSize: 100))
        #expect(try await get(url, with: backend).body == Data(count: 500_000))
        #expect(await errorCode(url, with: backend, maximumBytes: 100_000) == .tooLarge)
    }

    @Test(arguments: Backend.allCases, [["Content-Length": "100"], ["Transfer-Encoding": "chunked"]])
    func aReplyThatBreaksOffIsAnError(backend: Backend, headers: [String: String]) async {
        // As a chunk, this promises 255 bytes.
        let url = server.serve("/a", .text("ff\r\nToo little", headers: headers))
        #expect(await errorCode(url, with: backend) == .connectionFailed)
    }

    @Test(arguments: Backend.allCases, [0.05, 0, -1, .nan])
    func givesUpOnASilentServer(backend: Backend, timeout: TimeInterval) async {
        server.hold("/a")
        var request = TransportRequest(url: server.url("/a"))
        request.timeout = timeout
        let error = await failure(TransportError.self) { try await get(request, with: backend) }
        #expect(error?.code == .timedOut)
    }

    @Test(arguments: Backend.allCases)
    func acceptsTheLargestLimits(backend: Backend) async throws {
        var request = TransportRequest(url: server.serve("/a", "Hello"))
        request.timeout = .infinity
        request.maximumBytes = .max
        #expect(try await get(request, with: backend).body.text == "Hello")
    }

    @Test(arguments: Backend.allCases)
    func cancellingHangsUpAndSparesLaterRequests(backend: Backend) async throws {
        server.hold("/slow")
        let task = Task { try await get(server.url("/slow"), with: backend) }
        try await eventually { server.paths == ["/slow"] }
        task.cancel()
        await #expect(throws: CancellationError.self) { try await task.value }
        try await eventually { server.state.value.abandoned == ["/slow"] }
        #expect(try await get(server.serve("/a", "Hello"), with: backend).body.text == "Hello")
    }

    @Test(arguments: Backend.allCases)
    func refusesOtherSchemes(backend: Backend) async {
        #expect(await errorCode(Paths.sample("harbour-lights.xml"), with: backend) == .unsupportedURL)
        #expect(await errorCode("ftp://127.0.0.1:\(server.port)/a".url, with: backend) == .unsupportedURL)
    }
}
