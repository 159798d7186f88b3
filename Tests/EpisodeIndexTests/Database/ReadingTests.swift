import CEpisodeSQLite
import EpisodeKit
import Foundation
import Testing

@testable import EpisodeIndex
@testable import EpisodeTestSupport

struct ReadingTests {
    let harness: Harness
    let started = Locked(0)
    var library: PodcastLibrary { harness.library }

    init() async throws {
        harness = try Harness()
        try await harness.subscribe(rss(items(1...5)))
    }

    /// A read that spends for ever inside one SQLite statement.
    private func startEndlessRead() -> Task<Void, any Error> {
        Task {
            try await library.database.read { [started] store in
                let statement = try store.db.prepare(
                    "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n")
                started.update { $0 += 1 }
                try store.db.check(sqlite3_step(statement.handle))
            }
        }
    }

    @Test func readsGoOnDuringAWrite() async throws {
        let mayCommit = DispatchSemaphore(value: 0)
        async let write: Void = library.database.write { [started] store in
            try store.db.run("DELETE FROM feeds")
            started.update { $0 += 1 }
            mayCommit.wait()
        }
        try await eventually { started.value == 1 }
        #expect(try await library.episodes().rowCount == 5)
        mayCommit.signal()
        try await write
    }

    @Test func aLongReadHoldsUpNoOtherAndStopsWhenCancelled() async throws {
        let endless = startEndlessRead()
        try await eventually { started.value == 1 }
        #expect(try await library.episodes().rowCount == 5)
        endless.cancel()
        await #expect(throws: CancellationError.self) { try await endless.value }
        #expect(try await library.episodes().rowCount == 5)
    }

    @Test func aReadWaitsForAConnectionUnlessItIsCancelled() async throws {
        let mayEnd = DispatchSemaphore(value: 0)
        let blockers = (0..<ReaderPool.capacity).map { _ in
            Task {
                try await library.database.read { [started] _ in
                    started.update { $0 += 1 }
                    mayEnd.wait()
                }
            }
        }
        try await eventually { started.value == ReaderPool.capacity }
        let patient = Task { try await library.episodes() }
        let impatient = Task { try await library.episodes() }
        try await eventually { library.database.readers?.waitingCount == 2 }
        impatient.cancel()
        await #expect(throws: CancellationError.self) { try await impatient.value }
        for _ in blockers { mayEnd.signal() }
        #expect(try await patient.value.rowCount == 5)
    }

    @Test func aCancelledTasksMarkIsStored() async throws {
        let id = try await library.episodes().rows[0].id
        try await Task {
            withUnsafeCurrentTask { $0?.cancel() }
            try await library.setPosition(30, for: id)
        }.value
        #expect(try await library.row(for: id)?.state?.position == 30)
    }
}
