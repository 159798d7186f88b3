import EpisodeBase
import Testing

@testable import EpisodeTestSupport

struct LimiterTests {
    let limiter = Limiter(limit: 1)
    let started = Locked<[Int]>([])

    /// A task that keeps its turn until it is cancelled.
    private func holdTurn() async throws -> Task<Void, any Error> {
        let task = Task {
            try await limiter.withTurn {
                started.update { $0.append(0) }
                try await Task.sleep(for: .seconds(600))
            }
        }
        try await eventually { started.value == [0] }
        return task
    }

    @Test func waitersGoInOrderAndACancelledOneLeavesAtOnce() async throws {
        let holder = try await holdTurn()
        var waiters: [Task<Void, any Error>] = []
        for number in 1...4 {
            waiters.append(Task { try await limiter.withTurn { started.update { $0.append(number) } } })
            try await eventually { limiter.waitingCount == number }
        }
        let cancelled = waiters.remove(at: 1)
        cancelled.cancel()
        await #expect(throws: CancellationError.self) { try await cancelled.value }
        #expect(started.value == [0])

        holder.cancel()
        for waiter in waiters { try await waiter.value }
        #expect(started.value == [0, 1, 3, 4])
    }

    @Test func aTaskThatIsAlreadyCancelledDoesNotWait() async throws {
        let holder = try await holdTurn()
        defer { holder.cancel() }
        let late = Task {
            withUnsafeCurrentTask { $0?.cancel() }
            try await limiter.withTurn { started.update { $0.append(1) } }
        }
        await #expect(throws: CancellationError.self) { try await late.value }
        #expect(limiter.waitingCount == 0)
    }

    @Test func neverLetsInMoreThanItsLimit() async {
        let limiter = Limiter(limit: 3)
        let running = Locked(0)
        let counts = await Array(1...300).concurrentMap(width: 300) { _ in
            try await limiter.withTurn {
                let count = running.update { count in
                    count += 1
                    return count
                }
                await Task.yield()
                running.update { $0 -= 1 }
                return count
            }
        }
        for count in counts { #expect((1...3).contains((try? count.get()) ?? 0)) }
    }

    @Test func priorityComesBeforeArrivalAndEachWaiterHasItsOwnLimit() {
        var turns = TurnQueue<String>()
        turns.enqueue("prefetch", limit: 1, priority: .low)
        turns.enqueue("promoted", limit: 1, priority: .low)
        turns.enqueue("visible", limit: 2)
        turns.enqueue("promoted", limit: 2)
        #expect([turns.startNext(), turns.startNext(), turns.startNext()] == ["visible", "promoted", nil])
        turns.finishOne()
        #expect(turns.startNext() == nil)
        turns.finishOne()
        #expect(turns.startNext() == "prefetch")
        #expect(turns.waitingCount == 0)
    }

    @Test func aWaiterThatLeavesAndComesBackGoesToTheEnd() {
        var turns = TurnQueue<Int>()
        for ticket in 1...100 { turns.enqueue(ticket, limit: .max) }
        for ticket in 2...99 { turns.remove(ticket) }
        turns.enqueue(2, limit: .max)
        turns.enqueue(1, limit: .max)
        #expect((1...4).map { _ in turns.startNext() } == [1, 100, 2, nil])
    }
}
