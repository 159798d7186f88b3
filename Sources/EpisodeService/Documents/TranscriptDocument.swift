import EpisodeKit

/// A transcript, with the faults of its file if it has just been read from one.
package struct TranscriptDocument: JSONDocument {
    private let cues: [Transcript.Cue]
    private let speakers: [String]
    private var diagnostics: [FeedDiagnostic]?
    private var isComplete: Bool?

    package init(_ transcript: Transcript) {
        cues = transcript.cues
        speakers = transcript.speakers
    }

    package init(_ parsed: ParsedTranscript) {
        self.init(parsed.transcript)
        diagnostics = parsed.diagnostics
        isComplete = parsed.isComplete
    }
}
