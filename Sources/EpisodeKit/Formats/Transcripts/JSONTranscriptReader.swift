import Foundation

/// Reads the JSON of Podcasting 2.0, Whisper, whisper.cpp, Podlove, AssemblyAI and Flightcast. Their entries differ
/// only in their keys and their unit of time.
struct JSONTranscriptReader {
    private let found: CueCollector
    /// Names by the IDs that the entries use.
    private let speakers: [String: JSONValue]
    private let unitsPerSecond: Double

    static func read(_ text: ByteSpan, limits: FeedParser.Limits, into found: CueCollector) throws {
        var json = JSONParser(text, from: 0, limits: limits)
        let root = try json.parse()
        found.syntaxLogs = [json.log]
        found.isCutShort = json.isCutShort

        let isAssemblyAI = root["utterances"].isArray || root["audio_url"].string != nil
        let listsInMilliseconds = isAssemblyAI ? [root["utterances"], root["words"]] : []
        let listsInSeconds = [root, root["segments"], root["transcription"]]
        for (lists, unitsPerSecond) in [(listsInSeconds, 1.0), (listsInMilliseconds, 1000)] {
            guard let entries = lists.map(\.elements).first(where: { !$0.isEmpty }) else { continue }
            let reader = JSONTranscriptReader(
                found: found, speakers: root["speakers"].members, unitsPerSecond: unitsPerSecond)
            return try entries.forEach(reader.read(entry:))
        }
        if let vtt = root["vtt"].string {
            try vtt.withByteSpan { try SubtitleReader.read($0, into: found) }
        } else if let text = root["text"].string {
            try text.withByteSpan { try ProseReader.read(ProseLine.all(in: $0), into: found) }
        } else if !root["segments"].isArray, !json.isCutShort {
            throw FeedError(.wrongFormat, "this is JSON, but not a transcript")
        }
    }

    private func read(entry: JSONValue) throws {
        let id = first(entry["speakerLabel"], entry["speaker"]).plainText
        let speaker = entry["voice"].plainText ?? id.map { speakers[$0]?.plainText ?? $0 }
        // Podlove can group one speaker's entries.
        for part in entry["items"].isArray ? entry["items"].elements : [entry] { try readCue(part, speaker: speaker) }
    }

    private func readCue(_ entry: JSONValue, speaker: String?) throws {
        let offset = entry.offset ?? 0
        guard case .scalar(let text) = first(entry["body"], entry["text"]) else {
            return found.noteSkippedCue(at: offset, because: "it has no text")
        }
        let start = first(entry["startTime"], entry["start"], entry["timestamps"]["from"])
        let end = first(entry["endTime"], entry["end"], entry["timestamps"]["to"])
        let cue = Transcript.Cue(
            text: PlainText.singleLine(of: text, decodingEntities: false) ?? "",
            startTime: Self.time(entry["start_ms"], dividedBy: 1000) ?? Self.time(start, dividedBy: unitsPerSecond),
            endTime: Self.time(entry["end_ms"], dividedBy: 1000) ?? Self.time(end, dividedBy: unitsPerSecond),
            speaker: speaker)
        if cue.startTime == nil, let written = start.read({ $0.nonEmptyString == nil ? nil : $0.quoted }) {
            return found.noteSkippedCue(at: offset, because: "its start \(written) cannot be read")
        }
        try found.add(cue, at: offset)
    }

    private func first(_ values: JSONValue...) -> JSONValue {
        values.first { if case .scalar = $0 { true } else { false } } ?? .null
    }

    /// A number in the dialect's unit, or a clock time.
    private static func time(_ value: JSONValue, dividedBy unitsPerSecond: Double) -> TimeInterval? {
        guard let number = value.string.flatMap(Double.init) else { return value.read(CueTime.read) }
        let seconds = number / unitsPerSecond
        return Transcript.Cue.validTimes.contains(seconds) ? seconds : nil
    }
}
