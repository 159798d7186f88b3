import EpisodeArtwork
import EpisodeHTTP
import Foundation
import Testing

@testable import EpisodeTestSupport

/// Each image is a real PNG with its path appended, and "decodes" to that path.
struct ArtworkLoaderTests {
    let server = Server()
    let scratch = Scratch()
    let png: Data

    init() throws {
        png = try Paths.image()
        server.route("*") { [png] in Server.Reply(body: png + $0.path.data) }
    }

    private func loader(_ configure: (inout ArtworkConfiguration) -> Void = { _ in }) -> ArtworkLoader<String> {
        var configuration = ArtworkConfiguration()
        configuration.timeout = 600
        configuration.reachesLocalNetwork = true
        configure(&configuration)
        return ArtworkLoader(configuration: configuration, cost: { _ in 100 }) { [png] data, size in
            precondition(!Thread.isMainThread)
            return data.starts(with: png) ? data.dropFirst(png.count).text + (size.map { "@\($0.width)" } ?? "") : nil
        }
    }

    @Test func sharesOneDownloadBetweenRequestsAndSizes() async throws {
        let loader = loader()
        let url = server.url("/a")
        let size = PixelSize(width: 80, height: 80)
        server.hold("/a")
        loader.prefetch([url])
        loader.prefetch([url], targetSize: size)
        async let images = [loader.image(for: url), loader.image(for: url), loader.image(for: url, targetSize: size)]
        #expect(loader.state(for: url) == .placeholder)
        server.release("/a")
        #expect(try await images == ["/a", "/a", "/a@80"])
        #expect(server.paths == ["/a"])
        #expect(loader.state(for: url, targetSize: size) == .loaded("/a@80"))
    }

    @Test func staysOutOfTheLocalNetworkByDefault() async throws {
        let loader = ArtworkLoader<Data>(configuration: ArtworkConfiguration()) { data, _ in data }
        do {
            _ = try await loader.image(for: server.url("/a"))
            Issue.record("The image was loaded.")
        } catch let error as ArtworkError {
            #expect(error.transportError?.code == .localAddress)
        }
        #expect(server.requests.isEmpty)
    }

    @Test func asksForAnHTTPAddressWithHTTPSFirst() async throws {
        let loader = loader { $0.transport = Rerouted(server: server, putsSchemeInPath: true) }
        server.serve("/https/page", "<html>Another site</html>")
        server.serve("/https/cut", Server.Reply(body: png).cut(after: 5))
        #expect(try await loader.image(for: "http://art.example/a".url) == "/https/a")
        #expect(try await loader.image(for: "http://art.example:8080/b".url) == "/http/b")
        #expect(try await loader.image(for: "http://art.example/page".url) == "/http/page")
        #expect(try await loader.image(for: "http://art.example/c".url) == "/https/c")
        let requestCount = server.requests.count
        await #expect(throws: ArtworkError.self) { try await loader.image(for: "http://art.example/page?auth=x".url) }
        #expect(server.paths.dropFirst(requestCount) == ["/https/page"])
        // Once https has given no reply, the host's other images do not wait for it.
        #expect(try await loader.image(for: "http://art.example/cut".url) == "/http/cut")
        #expect(try await loader.image(for: "http://art.example/d".url) == "/http/d")
    }

    @Test func cancelsADownloadWhenItsLastWaiterLeaves() async throws {
        /// Notes a cancellation at once, where the server would see it only some time later.
        struct Watcher: HTTPTransport {
            let wasCancelled = Locked(false)

            func get(_ request: TransportRequest) async throws -> TransportResponse {
                try await withTaskCancellationHandler {
                    try await SystemTransport().get(request)
                } onCancel: {
                    wasCancelled.update { $0 = true }
                }
            }
        }
        let watcher = Watcher()
        let loader = loader { $0.transport = watcher }
        let url = server.url("/a")
        server.hold("/a")
        loader.prefetch([url])
        let task = Task { try await loader.image(for: url) }
        try await eventually { server.paths == ["/a"] }
        task.cancel()
        await #expect(throws: CancellationError.self) { try await task.value }
        #expect(!watcher.wasCancelled.value)
        loader.cancelPrefetching([url])
        #expect(watcher.wasCancelled.value)
        try await eventually { server.state.value.abandoned == ["/a"] }
        server.release("/a")
        #expect(try await loader.image(for: url) == "/a")
    }

    @Test func visibleRowsGoBeforePrefetches() async throws {
        let loader = loader { $0.maximumConcurrentDownloads = 2 }
        server.hold("/1")
        loader.prefetch(["/1", "/2", "/3", "/4"].map { server.url($0) })
        try await eventually { server.paths == ["/1"] }
        loader.cancelPrefetching([server.url("/2")])
        #expect(try await loader.image(for: server.url("/4")) == "/4")
        server.release("/1")
        try await eventually { loader.state(for: server.url("/3")).image != nil }
        #expect(server.paths == ["/1", "/4", "/3"])
    }

    @Test func failsClearlyAndRetriesOnlyLater() async throws {
        let loader = loader { $0.maximumDownloadBytes = 1000 }
        let cases: [(Server.Reply, ArtworkError.Code)] = [
            (.init(status: 404), .refused), (.text("<html>", headers: ["Content-Type": "image/png"]), .notAnImage),
            (.text("<svg/>"), .notAnImage),
            (.init(body: png.prefix(30)), .decodingFailed), (.init(body: png + Data(count: 1000)), .downloadFailed),
            (.init(headers: ["Content-Length": "900"], body: png), .downloadFailed),
            (.redirect(302, to: Paths.fixture("Images/wide.png").absoluteString), .downloadFailed),
        ]
        for (number, (reply, code)) in cases.enumerated() {
            let url = server.serve("/\(number)", reply)
            let error = try #require(await failure(ArtworkError.self) { try await loader.image(for: url) })
            #expect(error.code == code)
            #expect(loader.state(for: url) == .failed(error))
            #expect(await failure(ArtworkError.self) { try await loader.image(for: url) } == error)
        }
        #expect(server.requests.count == cases.count)
        loader.forgetFailures()
        #expect(try await loader.image(for: server.serve("/0", .init(body: png))) == "")
        #expect(
            await failure(ArtworkError.self) { try await loader.image(for: Paths.fixture("Images/wide.png")) }?
                .transportError?.code == .unsupportedURL)
    }

    @Test func aFailureExpires() async throws {
        let loader = loader { $0.retryInterval = 0.05 }
        let url = server.serve("/a", .init(status: 503))
        #expect(await failure(ArtworkError.self) { try await loader.image(for: url) }?.httpStatus == 503)
        try await eventually { loader.state(for: url) == .placeholder }
    }

    @Test func memoryDropsTheLeastRecentlyUsed() async throws {
        let loader = loader { $0.maximumMemoryBytes = 250 }
        for path in ["/a", "/b", "/a", "/c", "/a", "/b"] { _ = try await loader.image(for: server.url(path)) }
        #expect(server.paths == ["/a", "/b", "/c", "/b"])
        #expect(loader.memoryBytes == 200)
        loader.clearMemoryCache()
        #expect(loader.memoryBytes == 0)
    }

    @Test func theDiskOutlivesRestartsAndDropsTheLeastRecentlyUsed() async throws {
        let neighbour = try scratch.write("not ours", to: "notes.txt")
        for path in ["/a", "/b", "/a", "/c", "/a", "/b"] {
            let restarted = loader {
                $0.cacheFolder = scratch.url
                $0.maximumDiskBytes = 450
            }
            #expect(try await restarted.image(for: server.url(path)) == path)
        }
        #expect(server.paths == ["/a", "/b", "/c", "/b"])
        #expect(Paths.files(in: scratch.url).count == 3)
        await loader { $0.cacheFolder = scratch.url }.clearDiskCache()
        #expect(Paths.files(in: scratch.url) == [neighbour])
    }

    @Test func anOldCopyServesOnlyWhileTheServerIsAway() async throws {
        func load(_ reply: Server.Reply) async throws -> String {
            let restarted = loader {
                $0.cacheFolder = scratch.url
                $0.maximumDiskAge = 0
            }
            return try await restarted.image(for: server.serve("/a", reply))
        }
        #expect(try await load(.init(body: png + "1".data)) == "1")
        #expect(try await load(.init(headers: ["Cache-Control": "no-store"], body: png + "2".data)) == "2")
        #expect(try await load(.init(status: 503)) == "1")
    }

    @Test func aDamagedOrHalfWrittenEntryIsOnlyAMiss() async throws {
        func load() async throws -> String {
            try await loader { $0.cacheFolder = scratch.url }.image(for: server.url("/a"))
        }
        _ = try await load()
        let entry = Paths.files(in: scratch.url)[0]
        let whole = try Data(contentsOf: entry)
        for damaged in [Data(), whole.dropLast(), whole.dropLast() + [0x62]] {
            try damaged.write(to: entry)
            try scratch.write("left by a kill", to: "1.artwork-draft")
            #expect(try await load() == "/a")
            #expect(Paths.files(in: scratch.url) == [entry])
        }
        #expect(server.requests.count == 4)
    }

    @MainActor @Test func aLateImageNeverLandsInAReusedCell() async throws {
        let loader = loader()
        var shown: [String?] = []
        let slot = ArtworkSlot(loader: loader) { shown.append($0.image) }
        server.hold("/old")
        loader.prefetch([server.url("/old")])
        slot.show(server.url("/old"))
        slot.show(server.url("/new"))
        try await eventually { slot.state.image != nil }
        server.release("/old")
        _ = try await loader.image(for: server.url("/old"))
        #expect(shown == [nil, nil, "/new"])
        slot.show(server.url("/old"))
        #expect(shown.last == "/old")
    }

    @MainActor @Test func fallsBackToTheShowsImage() async throws {
        server.serve("/lost", .init(status: 404))
        let slot = ArtworkSlot(loader: loader()) { _ in }
        slot.show(server.url("/lost"), fallback: server.url("/show"))
        try await eventually { slot.state != .placeholder }
        #expect(slot.state == .loaded("/show"))
        slot.show(nil)
        slot.show(server.url("/lost"), fallback: server.url("/show"))
        #expect(slot.state == .loaded("/show"))
        #expect(try await loader().image(for: server.url("/own"), fallback: server.url("/show")) == "/own")
    }

    @MainActor @Test func scrollsThroughFiveThousandRows() async throws {
        server.route("*") { [png] in
            Server.Reply(status: $0.path.hasSuffix("7") ? 500 : 200, body: png + $0.path.data, delay: 0.004)
        }
        let loader = loader {
            $0.cacheFolder = scratch.url
            $0.maximumMemoryBytes = 3000
        }
        var dice = Dice(seed: 1)
        // Neighbouring rows share covers, and covers come back long after memory has dropped them.
        let paths = (0..<5000).map { "/\(($0 / 8 + dice.roll(0...3)) % 200)" }
        var wanted = Array(repeating: "", count: 12)
        var right = 0
        var wrong = 0
        let cells = (0..<12).map { cell in
            ArtworkSlot(loader: loader) {
                guard let image = $0.image else { return }
                if image == wanted[cell] { right += 1 } else { wrong += 1 }
            }
        }
        for (row, path) in paths.enumerated() {
            wanted[row % 12] = path
            cells[row % 12].show(server.url(path))
            try #require(loader.memoryBytes <= 3000)
            if row % 12 == 0 { try await Task.sleep(for: .milliseconds(1)) }
            if row % 100 == 99 { try await eventually { cells.allSatisfy { $0.state != .placeholder } } }
        }
        #expect(wrong == 0)
        #expect(right > 400)
        // What has been delivered is not downloaded again. A count of requests would include late, cancelled ones.
        server.route("*") { _ in Server.Reply(status: 500) }
        let settled = Set(stride(from: 99, to: 5000, by: 100).flatMap { paths[$0 - 11...$0] })
        for path in settled where !path.hasSuffix("7") {
            #expect(try await loader.image(for: server.url(path)) == path)
        }
    }

    @MainActor @Test func scrollingWithPrefetchesDownloadsNothingTwice() async throws {
        let loader = loader {
            $0.cacheFolder = scratch.url
            $0.maximumMemoryBytes = 3000
        }
        let urls = (0..<5000).map { server.url("/\($0 / 5 % 200)") }
        let cells = (0..<12).map { _ in ArtworkSlot(loader: loader) { _ in } }
        for (row, url) in urls.enumerated() {
            loader.prefetch([urls[row], urls[(row + 24) % urls.count]])
            cells[row % 12].show(url)
            if row % 50 == 0 { try await Task.sleep(for: .milliseconds(1)) }
        }
        try await eventually { Set(server.paths).count == 200 }
        try await eventually { cells.allSatisfy { $0.state.image != nil } }
        #expect(server.paths.count == 200)
        #expect(server.state.value.mostActive <= 6)
    }
}
