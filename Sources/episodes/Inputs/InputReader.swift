import EpisodeKit
import Foundation

/// Parses a command's inputs in parallel, hands over the feeds in order, and reports the rest.
struct InputReader {
    static let maximumBytes = Option("--max-bytes", "N", help: "Refuse a larger file. The default is 536870912.")
    static let options: [Option] = [.jobs, maximumBytes]

    var parser = FeedParser()
    var baseURL: URL?
    private let jobs: Int?
    private let console: Console

    init(_ arguments: Arguments, console: Console) throws {
        jobs = try arguments.number(.jobs, atLeast: 1)
        if let limit = try arguments.number(Self.maximumBytes) { parser.limits.maximumBytes = limit }
        self.console = console
    }

    /// - Parameter prepare: Runs beside the parser, on several threads.
    @MainActor func read<Output: Sendable>(
        _ operands: [String], prepare: @escaping @Sendable (Input, ParsedFeed) throws -> Output,
        handle: (Output) throws -> Void
    ) async throws {
        let inputs = Input.expanding(operands, console: console)
        let results = OrderedWork(inputs, jobs: inputs.count == 1 ? 1 : jobs) { [parser, baseURL] input in
            (input, Result { try prepare(input, Self.parse(input, with: parser, baseURL: baseURL)) })
        }
        var passedOver: [String] = []
        var done = 0
        try await results.handleEach { input, result in
            switch result.mapError({ FeedError(wrapping: $0, source: input.label) }) {
            case .success(let output): try handle(output)
            case .failure(let error) where input.isPassedOver(for: error): passedOver.append(input.name)
            case .failure(let error): console.fail(error.description)
            }
            done += 1
            console.progress("Read", done: done, of: inputs.count)
        }
        Input.note(passedOver: passedOver, console: console)
        if inputs.isEmpty, !console.hasFailed {
            console.note("There are no files in \(operands.joined(separator: ", ")).")
        }
    }

    @MainActor func list(_ operands: [String]) async throws -> EpisodeList {
        var feeds: [PodcastFeed] = []
        try await read(operands) {
            ($0, $1)
        } handle: { input, parsed in
            if !parsed.isComplete {
                console.note("\(input.label): the feed is cut short; its complete episodes are kept")
            }
            feeds.append(parsed.feed)
        }
        return EpisodeList(feeds: feeds)
    }

    private static func parse(_ input: Input, with parser: FeedParser, baseURL: URL?) throws -> ParsedFeed {
        guard input.name == "-" else { return try parser.parse(contentsOf: input.fileURL, baseURL: baseURL) }
        return try parser.parse(parser.contentsOfStandardInput(), baseURL: baseURL)
    }
}
