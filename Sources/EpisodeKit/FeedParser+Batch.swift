import EpisodeBase
import Foundation

extension FeedParser {
    /// Reads many files at once, and gives their results in the order of `fileURLs`.
    ///
    /// Only a few files are read ahead of the loop that consumes the results, so memory does not grow with their
    /// number. One file's failure is its result and never ends the sequence. Leaving the loop, or cancelling its
    /// task, stops the work on the remaining files.
    /// - Parameters:
    ///   - fileURLs: The files.
    ///   - jobs: The most that are read at once. The default is the number of processors.
    public func parse(contentsOf fileURLs: [URL], jobs: Int? = nil) -> FeedBatch {
        let results = TaskWindow(fileURLs, jobs: jobs) { url in
            let result = Result { try parse(contentsOf: url) }.mapError { FeedError(wrapping: $0, source: url.path) }
            return FeedBatch.Element(fileURL: url, result: result)
        }
        return FeedBatch(results: results)
    }
}

/// The results of ``FeedParser/parse(contentsOf:jobs:)``. Iteration throws only when its task is cancelled.
public struct FeedBatch: AsyncSequence, Sendable {
    /// What became of one file.
    public struct Element: Sendable {
        /// The URL as it was given.
        public var fileURL: URL
        /// The feed, or why there is none.
        public var result: Result<ParsedFeed, FeedError>
    }

    /// Steps through the results.
    public struct AsyncIterator: AsyncIteratorProtocol {
        fileprivate var results: TaskWindow<URL, Element>.AsyncIterator

        /// The next file's result, or nil after the last.
        /// - Throws: `CancellationError` if the current task is cancelled.
        public mutating func next() async throws -> Element? { try await results.next() }
    }

    fileprivate let results: TaskWindow<URL, Element>

    /// Each iterator reads the files afresh, from the first. Nothing is read until it is asked for a result.
    public func makeAsyncIterator() -> AsyncIterator { AsyncIterator(results: results.makeAsyncIterator()) }
}
