import EpisodeIndex
import EpisodeKit
import EpisodeService
import Foundation

struct TranscriptCommand: Command {
    private static let attach = Option("--attach", "FILE", help: "Store this file as the episode's transcript.")
    private static let force = Option("--force", help: "Fetch the episode's transcript even if one is stored.")
    private static let remove = Option("--remove", help: "Forget the episode's transcript.")
    private static let vtt = Option("--vtt", help: "Print WebVTT.")
    private static let actions = [attach, force, remove]

    let name = "transcript"
    let operands = "FILE | ID"
    let summary = "Print a transcript file, or an episode's transcript, which is fetched if need be."
    let options = actions + [.json, vtt, FetchSettings.timeout]

    func run(_ arguments: Arguments, console: Console) async throws {
        guard arguments.operands.count == 1 else { throw UsageError("give one file, or one episode's ID") }
        try arguments.requireAtMostOne(of: [.json, Self.vtt])
        try arguments.requireAtMostOne(of: Self.actions)
        let hasAction = Self.actions.contains(where: arguments.has)
        let operand = arguments.operands[0]
        if operand.mayBeAddress { throw UsageError("give a file or an episode's ID, not an address") }

        let mayBeID = operand.allSatisfy { $0.isLetter || $0.isNumber } && FileKind(at: operand) != .regularFile
        if !hasAction, !mayBeID {
            let parsed = try await read(operand, console: console)
            return try await print(
                parsed.transcript, as: TranscriptDocument(parsed), arguments: arguments, console: console)
        }
        var attached: ParsedTranscript?
        if let path = try arguments.path(Self.attach, wanted: "a file's path") {
            attached = try await read(path, console: console)
        }
        let index = try Index(arguments, configuration: FetchSettings(arguments).configuration, console: console)
        try await index.withLibrary(to: hasAction ? .write : .read) { library in
            let id = try await library.episodeID(startingWith: operand)
            if arguments.has(Self.remove) { return try await library.transcripts.remove(from: id) }
            if let attached {
                try await library.transcripts.attach(attached.transcript, to: id)
                if !attached.transcript.isTimed { console.note("No times were found, so a search will name none.") }
                if arguments.has(.json) { return try await console.write(TranscriptDocument(attached).jsonLine()) }
                return try await console.print(
                    "Attached \(counted(attached.transcript.cues.count, "cue")) to \(id.shortText)")
            }
            let get = arguments.has(Self.force) ? library.transcripts.fetch(for:) : library.transcripts.transcript(of:)
            guard let transcript = try await get(id) else {
                throw CommandError("the feed names no transcript for this episode; --attach FILE stores one")
            }
            try await print(transcript, as: TranscriptDocument(transcript), arguments: arguments, console: console)
        }
    }

    private func read(_ path: String, console: Console) async throws -> ParsedTranscript {
        let parsed = try await runBlocking { try Self.parse(path) }
        for diagnostic in parsed.diagnostics { console.note("\(path): \(diagnostic)") }
        return parsed
    }

    private static func parse(_ path: String) throws -> ParsedTranscript {
        let parser = FeedParser()
        guard path == Input.standardInputName else {
            return try parser.parseTranscript(contentsOf: URL(fileURLWithPath: path))
        }
        do {
            return try parser.parseTranscript(parser.contentsOfStandardInput())
        } catch {
            throw FeedError(wrapping: error, source: "standard input")
        }
    }

    private func print(
        _ transcript: Transcript, as document: TranscriptDocument, arguments: Arguments, console: Console
    ) async throws {
        if arguments.has(.json) { return try await console.write(document.jsonLine()) }
        guard arguments.has(Self.vtt) else { return try await TranscriptPrinter(console: console).print(transcript) }
        guard let text = transcript.webVTT() else {
            throw CommandError("the transcript has no times, which WebVTT needs")
        }
        try await console.write(Data(text.utf8))
    }
}
