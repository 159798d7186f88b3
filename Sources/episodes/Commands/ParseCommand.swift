import EpisodeKit
import EpisodeService
import Foundation

struct ParseCommand: Command {
    /// What is printed for one feed.
    private struct Output {
        let line: Data
        let notes: [String]
    }

    private static let limit = Option("--limit-per-feed", "N", help: "Stop after the first N episodes of each feed.")
    private static let baseURL = Option(
        "--base-url", "URL", help: "The feed's web address, which resolves relative URLs.")

    let name = "parse"
    let operands = "INPUT..."
    let summary = "Read feeds and print a line for each: a summary, or its JSON."
    let options = [.json, .notes, limit, baseURL, .unknownElements] + InputReader.options

    func run(_ arguments: Arguments, console: Console) async throws {
        var reader = try InputReader(arguments, console: console)
        reader.parser.episodeLimit = try arguments.number(Self.limit)
        reader.baseURL = try arguments.webAddress(Self.baseURL)
        let operands = try arguments.requireOperands("name a file, a folder, or - for standard input")
        let printsJSON = arguments.has(.json)
        let addsNotes = try arguments.wantsDisplayNotes()
        try await reader.read(
            operands,
            transform: { input, parsed in
                try Self.output(for: parsed, from: input, asJSON: printsJSON, addsNotes: addsNotes)
            },
            handle: { _, output in
                for note in output.notes { console.note(note) }
                try console.writeBlocking(output.line)
            })
    }

    private static func output(for parsed: ParsedFeed, from input: Input, asJSON: Bool, addsNotes: Bool) throws
        -> Output
    {
        var notes = parsed.diagnostics.map { "\(input.label): \($0)" }
        if parsed.omittedDiagnosticCount > 0 {
            notes.append("\(input.label): and \(parsed.omittedDiagnosticCount) more")
        }
        if asJSON {
            let document = ParsedFeedDocument(parsed, source: input.name, includesDisplayNotes: addsNotes)
            return Output(line: try document.jsonLine(), notes: notes)
        }
        let line = summary(of: parsed, from: input).withoutControlCharacters + "\n"
        return Output(line: Data(line.utf8), notes: notes)
    }

    private static func summary(of parsed: ParsedFeed, from input: Input) -> String {
        var facts = [counted(parsed.feed.episodes.count, "episode")]
        let diagnosticCount = parsed.diagnostics.count + parsed.omittedDiagnosticCount
        if diagnosticCount > 0 { facts.append(counted(diagnosticCount, "diagnostic")) }
        if !parsed.isComplete { facts.append("incomplete") }
        return "\(input.label): \(parsed.feed.title.orUntitled) (\(facts.joined(separator: ", ")))"
    }
}
