import EpisodeBase
import EpisodeKit
import Foundation

/// Runs work that blocks, such as reading a file, on a thread outside Swift concurrency's small pool.
func runBlocking<Value: Sendable>(_ work: @escaping @Sendable () throws -> Value) async throws -> Value {
    try await DispatchQueue(label: "episodes.blocking").run(work)
}

/// The same, for work that cannot fail.
func runBlocking<Value: Sendable>(_ work: @escaping @Sendable () -> Value) async -> Value {
    await DispatchQueue(label: "episodes.blocking").run(work)
}

extension EpisodeList {
    /// Hands the list to a consumer, which is made and called on a thread where it may block.
    func send(to consumer: @escaping @Sendable () throws -> any ListConsumer) async throws {
        try await runBlocking { try consumer().consume(self) }
    }
}
