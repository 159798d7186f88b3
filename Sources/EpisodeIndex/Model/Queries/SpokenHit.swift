import EpisodeKit
import Foundation

/// A place in an episode where the words of a search are said.
public struct SpokenHit: Sendable, Equatable {
    /// The episode, with its feed and its state.
    public var row: EpisodeList.Row
    /// The start of the cue in which the match begins; nil if the transcript has no times.
    public var startTime: TimeInterval?
    /// Who speaks there, if the transcript says.
    public var speaker: String?
    /// The match, with some words around it.
    public var snippet: SearchSnippet

    /// A hit of your own, as for a preview or a test.
    public init(row: EpisodeList.Row, startTime: TimeInterval? = nil, speaker: String? = nil, snippet: SearchSnippet) {
        self.row = row
        self.startTime = startTime
        self.speaker = speaker
        self.snippet = snippet
    }
}
