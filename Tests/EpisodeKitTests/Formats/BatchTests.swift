import EpisodeKit
import Foundation
import Testing

@testable import EpisodeTestSupport

struct BatchTests {
    let scratch = Scratch()

    @Test(arguments: [1, 4])
    func aBatchKeepsItsOrderAndOutlivesAFailure(jobs: Int) async throws {
        let files = try (0..<40).map {
            $0 == 7 ? scratch["missing"] : try scratch.write(rss(items(0...$0 % 9), title: "\($0)"), to: "\($0).xml")
        }
        var outcomes: [String] = []
        for try await element in FeedParser().parse(contentsOf: files, jobs: jobs) {
            switch element.result {
            case .success(let parsed): outcomes.append(parsed.feed.title)
            case .failure(let error): outcomes.append(error.code.rawValue)
            }
        }
        #expect(outcomes == (0..<40).map { $0 == 7 ? "unreadableFile" : "\($0)" })
    }

    @Test(arguments: [1, 4])
    func aCancelledBatchThrowsAndGivesNoMoreResults(jobs: Int) async throws {
        let files = Array(repeating: try scratch.write(rss(items(1...3)), to: "show.xml"), count: 100)
        let received = Locked(0)
        let task = Task {
            for try await _ in FeedParser().parse(contentsOf: files, jobs: jobs) {
                received.update { $0 += 1 }
                if received.value == 3 { withUnsafeCurrentTask { $0?.cancel() } }
            }
        }
        await #expect(throws: CancellationError.self) { try await task.value }
        #expect(received.value == 3)
    }
}
