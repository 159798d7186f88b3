import EpisodeBase
import Foundation
import Testing

@testable import EpisodeTestSupport

struct TaskWindowTests {
    /// The first input's work cancels the consumer, and then waits to be cancelled itself.
    @Test func cancellationReachesWorkInProgress() async throws {
        let consumer = Locked<Task<Void, any Error>?>(nil)
        let sawCancellation = Locked(false)
        let work = TaskWindow([true, false], jobs: 2) { isFirst in
            guard isFirst else { return }
            consumer.value?.cancel()
            // The deadline only ends a test that would otherwise hang.
            let deadline = ContinuousClock.now + .seconds(60)
            while !Task.isCancelled, ContinuousClock.now < deadline { try? await Task.sleep(for: .milliseconds(1)) }
            sawCancellation.update { $0 = Task.isCancelled }
        }
        let task = consumer.update { stored in
            let task = Task { for try await _ in work { Issue.record("A cancelled batch gave an output.") } }
            stored = task
            return task
        }
        await #expect(throws: CancellationError.self) { try await task.value }
        #expect(sawCancellation.value)
    }

    @Test func givesEveryOutputInOrderWhenTasksOutnumberJobs() async throws {
        var outputs: [Int] = []
        let window = TaskWindow(Array(0..<500), jobs: 2) { $0 * 2 }
        for try await output in window { outputs.append(output) }
        #expect(outputs == (0..<500).map { $0 * 2 })
    }

    @Test func worksOnlyALittleAheadOfTheConsumer() async throws {
        let started = Locked(0)
        let iterator = TaskWindow(Array(0..<1000), jobs: 2) { input in
            started.update { $0 += 1 }
            return input
        }.makeAsyncIterator()
        #expect(try await iterator.next() == 0)
        try await eventually { started.value >= 16 }
        #expect(try await iterator.next() == 1)
        #expect(started.value <= 17)
    }
}
