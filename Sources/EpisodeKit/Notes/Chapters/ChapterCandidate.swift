import Foundation

/// A timestamp and a title that may be a chapter. Whether they are depends on the list that they are in.
struct ChapterCandidate {
    /// What is trimmed from both ends of a title.
    private static let titleSeparators = CharacterSet(charactersIn: " \t\u{3000}-–—―:：|｜•*·・→➡➔⇒►▶~〜～/,;、\u{FE0F}")

    var chapter: Chapter
    /// Whether the time comes after the title.
    var endsWithTime = false
    /// Whether the time follows its title with only a space between, and has one colon and no leading zero. That is
    /// also how a verse is cited: "Mark 4:39".
    var looksLikeVerse = false
    /// Whether the line ends in a colon, as a speaker's does: "Host (00:04):".
    var introducesSpeech = false
    /// Whether a heading such as "Transcript" comes just before it.
    var followsTranscriptHeading = false

    var time: TimeInterval { chapter.startTime }
    var title: String { chapter.title ?? "" }

    /// Nil if the title has no letter, digit or picture.
    init?(time: TimeInterval, title text: TimestampMatch.Text) {
        let title = String(text).trimmingCharacters(in: Self.titleSeparators)
        guard
            title.unicodeScalars.contains(where: { !$0.isBracket && !CharacterSet.punctuationCharacters.contains($0) })
        else { return nil }
        chapter = Chapter(startTime: time, title: title)
    }
}

extension Unicode.Scalar {
    var isOpeningBracket: Bool { properties.generalCategory == .openPunctuation || self == "<" }
    var isClosingBracket: Bool { properties.generalCategory == .closePunctuation || self == ">" }
    var isBracket: Bool { isOpeningBracket || isClosingBracket }
}
