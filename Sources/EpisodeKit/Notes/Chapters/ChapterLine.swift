import Foundation

/// What one line of notes offers as chapters. Each layout that people type has a function of its own.
enum ChapterLine {
    /// A line with no timestamp, or with one in the middle of a sentence.
    case text(Substring)
    /// A timestamp alone, whose title is on another line.
    case time(TimeInterval)
    case candidates([ChapterCandidate])

    private typealias Text = TimestampMatch.Text

    /// In characters. A longer title is prose.
    private static let longestTitle = 1000
    /// What may number a chapter, as in "Part 2: 12:30".
    private static let numberWords: Set = ["", "chapter", "part", "track", "kapitel", "chapitre", "capítulo", "第"]
    /// After one of these, a timestamp is part of a sentence.
    private static let prepositions: Set = ["at", "from", "until", "till", "to", "by", "around", "and", "um", "à"]

    init(_ line: Substring) {
        let timestamps = line.utf8.contains(where: \.isDigitOrFullWidth) ? TimestampMatch.all(in: line) : []
        guard let first = timestamps.first, !first.isTimeOfDay else {
            self = .text(line)
            return
        }
        let standsAlone =
            !first.before.contains(where: \.isLetter) && Self.isLeadIn(first.before) && Self.isDecoration(first.after)
        if let list = Self.candidates(onOneLine: timestamps) {
            self = .candidates(list)
        } else if standsAlone {
            self = .time(first.seconds)
        } else if let candidate = Self.candidate(startingWith: first) ?? Self.candidate(endingWith: timestamps) {
            self = .candidates([candidate])
        } else {
            self = .text(line)
        }
    }

    var isTime: Bool {
        guard case .time = self else { return false }
        return true
    }

    /// `12:30 The ferry`, also after an emoji or a number.
    private static func candidate(startingWith timestamp: TimestampMatch) -> ChapterCandidate? {
        isLeadIn(timestamp.before) ? candidate(timestamp, title: timestamp.after) : nil
    }

    /// `The ferry 12:30` or `The ferry (12:30)`.
    private static func candidate(endingWith timestamps: [TimestampMatch]) -> ChapterCandidate? {
        guard timestamps.count == 1, let timestamp = timestamps.first, isDecoration(timestamp.after),
            !endsInPreposition(timestamp.before), !endsInDate(timestamp.before),
            var candidate = candidate(timestamp, title: timestamp.before)
        else { return nil }
        let followsWord = timestamp.before.dropLast().last?.properties.isAlphabetic == true
        candidate.endsWithTime = true
        candidate.looksLikeVerse = followsWord && timestamp.before.last == " " && timestamp.isShort
        candidate.introducesSpeech = timestamp.after.contains(":")
        return candidate
    }

    /// `Topics: (00:00) Casting off (04:45) The bar`, or `Casting off (00:00), The bar (04:45)`.
    private static func candidates(onOneLine timestamps: [TimestampMatch]) -> [ChapterCandidate]? {
        guard timestamps.count > 1, let first = timestamps.first, let last = timestamps.last else { return nil }
        // Two times in a line are more often a sentence, unless they are set off or begin at the beginning.
        let isList = timestamps.count > 2 || first.seconds == 0 || timestamps.allSatisfy(\.isInBrackets)
        // The text between each timestamp and the next, with what comes before the first and after the last.
        let inner = zip(timestamps, timestamps.dropFirst()).map { $1.before[$0.after.startIndex...] }
        guard isList, !timestamps.contains(where: \.isTimeOfDay),
            !([first.before] + inner).contains(where: endsInPreposition)
        else { return nil }

        let titlesComeFirst = isDecoration(last.after)
        let titles: [Text]
        if titlesComeFirst {
            titles = [afterHeading(first.before)] + inner
        } else {
            titles = inner.map(withoutLeadIn) + [firstSentence(of: last.after)]
        }
        var candidates = zip(timestamps, titles).compactMap { candidate($0, title: $1) }
        guard candidates.count == timestamps.count else { return nil }
        let opensWithWords =
            !isLeadIn(first.before) && afterHeading(first.before).contains(where: \.properties.isAlphabetic)
        for index in candidates.indices {
            candidates[index].endsWithTime = titlesComeFirst
            // Of "Jonah 1:17, Mark 4:39 and others", either reading would give titles.
            let timestamp = timestamps[index]
            candidates[index].looksLikeVerse = opensWithWords && timestamp.isShort && !timestamp.isInBrackets
        }
        return candidates
    }

    private static func candidate(_ timestamp: TimestampMatch, title: Text) -> ChapterCandidate? {
        // The brackets around a timestamp are no part of the title beside it.
        var title = title.drop { $0.isClosingBracket || $0 == "." || $0 == "," }
        while title.last?.isOpeningBracket == true { title.removeLast() }
        guard title.count <= longestTitle else { return nil }
        var candidate = ChapterCandidate(time: timestamp.seconds, title: title)
        candidate?.chapter.endTime = timestamp.endSeconds
        return candidate
    }

    /// Whether the text has only white space, punctuation and pictures.
    private static func isDecoration(_ text: Text) -> Bool { !text.contains { $0.isLetter || $0.isDigit } }

    /// Whether the text is only decoration, or a chapter's number: `2.`, `#2`, `2️⃣` or `Part 2:`.
    private static func isLeadIn(_ text: Text) -> Bool {
        if isDecoration(text) { return true }
        let digitCount = text.count(where: \.isDigit)
        guard text.count < 24, (1...3).contains(digitCount) else { return false }
        return numberWords.contains(String(Text(text.filter(\.isLetter))).lowercased())
    }

    private static func endsInPreposition(_ text: Text) -> Bool {
        guard text.last == " " else { return false }
        let lastWord = text.suffix(10).split(separator: " ").last ?? []
        return prepositions.contains(String(lastWord).lowercased())
    }

    /// As in "Recorded 2024-03-01 10:12:33".
    private static func endsInDate(_ text: Text) -> Bool {
        let lastWord = text.suffix(12).split(separator: " ").last ?? []
        return lastWord.count(where: \.isDigit) >= 6
    }

    /// Without the bullet or picture that leads into the next timestamp.
    private static func withoutLeadIn(_ text: Text) -> Text {
        var text = text
        while let last = text.last, last == " " || last == "\u{FE0F}" || last.isOpeningBracket || last.isPicture {
            text.removeLast()
        }
        return text
    }

    /// `Casting off` of `In this part: Casting off`.
    private static func afterHeading(_ text: Text) -> Text {
        text.lastIndex { $0 == ":" || $0 == "：" }.map { text[($0 + 1)...] } ?? text
    }

    /// The last title on a line may run on into the rest of the notes.
    private static func firstSentence(of text: Text) -> Text {
        guard text.count > 100 else { return text }
        let end = text.indices.dropFirst(10).dropLast().first {
            ".?!".unicodeScalars.contains(text[$0]) && text[$0 + 1] == " "
        }
        return end.map { text[...$0] } ?? text.prefix(100)
    }
}

extension Unicode.Scalar {
    /// Unicode takes some emoji, such as ℹ️, for letters.
    fileprivate var isLetter: Bool { properties.isAlphabetic && !properties.isEmoji }
    fileprivate var isPicture: Bool { properties.generalCategory == .otherSymbol }
}

extension UInt8 {
    /// Whether this byte of UTF-8 is a digit, or may begin a full-width one.
    fileprivate var isDigitOrFullWidth: Bool { isDigit || self == 0xEF }
}
