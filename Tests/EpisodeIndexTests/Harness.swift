import EpisodeHTTP
import EpisodeKit
import Foundation

@testable import EpisodeIndex
@testable import EpisodeTestSupport

/// A library in a real file, beside a real server.
struct Harness {
    let scratch = Scratch()
    let server = Server()
    let library: PodcastLibrary

    init(configure: (inout PodcastLibrary.Configuration) -> Void = { _ in }) throws {
        var configuration = PodcastLibrary.Configuration()
        configuration.timeout = 600
        configure(&configuration)
        library = try PodcastLibrary(fileURL: scratch["index.sqlite"], configuration: configuration)
    }

    @discardableResult
    func subscribe(_ document: String, at path: String = "/feed") async throws -> FeedSubscription {
        try await library.subscribe(to: server.serve(path, document))
    }

    /// Changes the first feed's reply, and refreshes.
    @discardableResult
    func refresh(to reply: Server.Reply? = nil, options: RefreshOptions = RefreshOptions()) async throws
        -> RefreshReport.Entry
    {
        if let reply { server.serve("/feed", reply) }
        return try await library.refresh(options: options).entries[0]
    }

    func rows(_ configure: (inout EpisodeQuery) -> Void = { _ in }) async throws -> EpisodeList {
        var query = EpisodeQuery()
        configure(&query)
        return try await library.episodes(matching: query)
    }

    func source() async throws -> URL? { try await library.subscriptions().first?.source }
}

/// Answers every request with an error, for addresses that a test must not ask.
struct Offline: HTTPTransport {
    func get(_ request: TransportRequest) async throws -> TransportResponse { TransportResponse(status: 500) }
}

extension RefreshReport.Entry {
    var numbers: [Int] { [counts.added, counts.updated, counts.withdrawn] }
}

extension PodcastLibrary {
    /// Changes the file behind the library's back.
    func execute(_ script: String) async throws { try await database.write { try $0.db.execute(script: script) } }

    func number(_ sql: SQL) async throws -> Int? { try await database.read { try $0.db.value(sql) } }

    /// Each episode's state, by title.
    func states() async throws -> [String: PlaybackState] {
        try await episodes().rows.reduce(into: [:]) { $0[$1.episode.title] = $1.state }
    }
}
