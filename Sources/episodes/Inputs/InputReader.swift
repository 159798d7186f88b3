import EpisodeBase
import EpisodeKit
import EpisodeService
import Foundation

/// Parses a command's inputs in parallel, hands over the feeds in order, and reports the inputs that fail.
struct InputReader {
    private struct Outcome<Output: Sendable>: Sendable {
        let input: Input
        let result: Result<Output, FeedError>
    }

    static let options: [Option] = [.jobs, .maximumBytes]

    var parser = FeedParser()
    var baseURL: URL?
    /// Nil for as many as there are processors.
    private let jobs: Int?
    private let console: Console

    init(_ arguments: Arguments, console: Console) throws {
        jobs = try arguments.number(.jobs, atLeast: 1)
        if let limit = try arguments.number(.maximumBytes) { parser.limits.maximumBytes = limit }
        parser.keepsUnknownElements = arguments.has(.unknownElements)
        self.console = console
    }

    /// Reads the files and folders that the operands name. An input that fails does not stop the others.
    /// - Parameters:
    ///   - transform: Is called for each feed as soon as it is parsed, on several threads at once.
    ///   - handle: Is called with each result, in the order of the inputs. An error that it throws ends the reading.
    @MainActor func read<Output: Sendable>(
        _ operands: [String], transform: @escaping @Sendable (Input, ParsedFeed) throws -> Output,
        handle: (Input, Output) throws -> Void
    ) async throws {
        let inputs = operands.flatMap { Input.expanding($0, console: console) }
        let outcomes = TaskWindow(inputs, jobs: inputs.count == 1 ? 1 : jobs) { [parser, baseURL] input in
            let result = Result { try transform(input, Self.parse(input, with: parser, baseURL: baseURL)) }
            return Outcome(input: input, result: result.mapError { FeedError(wrapping: $0, source: input.label) })
        }
        var skippedFiles: [Input] = []
        var doneCount = 0
        try await outcomes.handleEach { outcome in
            switch outcome.result {
            case .success(let output): try handle(outcome.input, output)
            case .failure(let error) where outcome.input.isSkipped(after: error): skippedFiles.append(outcome.input)
            case .failure(let error): console.fail(error)
            }
            doneCount += 1
            console.progress("Read", done: doneCount, of: inputs.count)
        }
        console.noteSkipped(skippedFiles)
        if inputs.isEmpty, !console.hasFailed {
            console.note("There are no files in \(operands.joined(separator: ", ")).")
        }
    }

    /// The feeds in the files and folders that the operands name.
    @MainActor func feeds(in operands: [String]) async throws -> [PodcastFeed] {
        var feeds: [PodcastFeed] = []
        try await read(
            operands,
            transform: { _, parsed in parsed },
            handle: { input, parsed in
                if !parsed.isComplete {
                    console.note("\(input.label): the feed is cut short; its complete episodes are kept")
                }
                feeds.append(parsed.feed)
            })
        return feeds
    }

    private static func parse(_ input: Input, with parser: FeedParser, baseURL: URL?) throws -> ParsedFeed {
        if input.isStandardInput {
            return try parser.parse(parser.contentsOfStandardInput(), baseURL: baseURL)
        }
        return try parser.parse(contentsOf: input.fileURL, baseURL: baseURL)
    }
}
