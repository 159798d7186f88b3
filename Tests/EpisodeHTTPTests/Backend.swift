import Foundation

@testable import EpisodeHTTP
@testable import EpisodeTestSupport

/// The HTTP libraries that this system has. Each must pass the same tests.
enum Backend: CaseIterable {
    #if os(Linux)
        case curl
    #endif
    case urlSession

    func makeTransport() -> SystemTransport {
        self == .urlSession ? SystemTransport(backend: URLSessionBackend()) : SystemTransport()
    }
}

extension HTTPClient {
    func get(_ url: URL, credentials: Credentials? = nil) async throws -> Reply {
        try await get(url, maximumBytes: 1 << 20, credentials: credentials)
    }
}

/// Keeps what it receives.
final class Recorder: ResponseReceiver {
    struct Enough: Error {}

    let heads = Locked<[ResponseHead]>([])
    let body = Locked(Data())
    private let mostBytes: Int

    init(throwingPast mostBytes: Int = .max) { self.mostBytes = mostBytes }

    func receive(head: ResponseHead) { heads.update { $0.append(head) } }

    func receive(body piece: Data) throws {
        body.update { $0 += piece }
        if body.value.count > mostBytes { throw Enough() }
    }
}
