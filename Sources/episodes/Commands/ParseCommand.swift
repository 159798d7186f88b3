import EpisodeKit
import Foundation

struct ParseCommand: Command {
    private static let limit = Option("--limit-per-feed", "N", help: "Stop after the first N episodes of each feed.")
    private static let baseURL = Option(
        "--base-url", "URL", help: "The feed's web address, which resolves relative URLs.")
    private static let unknown = Option("--unknown-elements", help: "Keep the elements that no key covers.")

    let name = "parse"
    let operands = "INPUT..."
    let summary = "Read feeds and print a line for each: a summary, or its JSON."
    let options = [.json, limit, baseURL, unknown] + InputReader.options

    /// A feed's JSON, with the file that it came from.
    private struct Record: Encodable {
        let source: String
        let parsed: ParsedFeed

        func encode(to encoder: any Encoder) throws {
            try parsed.encode(to: encoder)
            var container = encoder.container(keyedBy: CodingKeys.self)
            try container.encode(source, forKey: .source)
        }

        private enum CodingKeys: CodingKey { case source }
    }

    func run(_ arguments: Arguments, console: Console) async throws {
        var reader = try InputReader(arguments, console: console)
        reader.parser.episodeLimit = try arguments.number(Self.limit)
        reader.parser.keepsUnknownElements = arguments.has(Self.unknown)
        reader.baseURL = try arguments.value(Self.baseURL, wanted: "a web address") {
            URL(feedAddress: $0).flatMap { $0.isWebAddress ? $0 : nil }
        }
        let printsJSON = arguments.has(.json)
        try await reader.read(arguments.requireOperands("name a file, a folder, or - for standard input")) {
            input, parsed in
            let line =
                printsJSON
                ? try JSONText.encode(Record(source: input.name, parsed: parsed))
                : Self.summary(of: parsed, from: input)
            var notes = parsed.diagnostics.map { "\(input.label): \($0)" }
            if parsed.omittedDiagnosticCount > 0 {
                notes.append("\(input.label): and \(parsed.omittedDiagnosticCount) more")
            }
            return (line, notes)
        } handle: { line, notes in
            for note in notes { console.note(note) }
            try console.write(line)
        }
    }

    private static func summary(of parsed: ParsedFeed, from input: Input) -> Data {
        var facts = [counted(parsed.feed.episodes.count, "episode")]
        let diagnosticCount = parsed.diagnostics.count + parsed.omittedDiagnosticCount
        if diagnosticCount > 0 { facts.append(counted(diagnosticCount, "diagnostic")) }
        if !parsed.isComplete { facts.append("incomplete") }
        let line =
            "\(input.label): \(parsed.feed.title.orUntitled) (\(facts.joined(separator: ", ")))"
        return Data((line.withoutControlCharacters + "\n").utf8)
    }
}
