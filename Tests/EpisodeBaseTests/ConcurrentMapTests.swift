import EpisodeBase
import Testing

@testable import EpisodeTestSupport

struct ConcurrentMapTests {
    struct Failure: Error {}

    @Test func aSlowElementHoldsUpNoOtherAndKeepsItsPlace() async {
        let finished = Locked<[Int]>([])
        let results = await Array(0..<100).concurrentMap(width: 2) { number in
            if number == 0 { try await eventually { finished.value.count == 98 } }
            if number == 7 { throw Failure() }
            return number
        } didSucceed: { number in
            finished.update { $0.append(number) }
        }
        let expected: [Int?] = (0..<100).map { $0 == 7 ? nil : $0 }
        #expect(results.map { try? $0.get() } == expected)
        #expect(finished.value.last == 0)
    }

    @Test func startsNoMoreOnceItIsCancelled() async {
        let task = Task {
            await Array(0..<10).concurrentMap(width: 1) { number in
                number
            } didSucceed: { _ in
                withUnsafeCurrentTask { $0?.cancel() }
            }
        }
        // The second was started before the first was reported.
        #expect(await task.value.compactMap { try? $0.get() } == [0, 1])
    }
}
