import Foundation

/// An `m:ss` or `h:mm:ss` found in a line of notes, with the text on either side of it.
struct TimestampMatch {
    /// Scalars rather than characters, so that a combining mark never hides a digit or a bracket.
    typealias Text = ArraySlice<Unicode.Scalar>

    /// These make the timestamp before them a time of day, as in "7:30 pm". "Am" and "Et" may begin a title.
    private static let timeOfDayWords: Set = [
        "am", "pm", "AM", "PM", "a.m.", "p.m.", "a.m", "p.m", "A.M.", "P.M.", "Uhr", "uur", "h", "hrs", "o'clock",
        "UTC", "GMT", "BST", "CET", "CEST", "ET", "EST", "EDT", "CT", "CST", "CDT", "MST", "MDT", "PT", "PST", "PDT",
    ]
    private static let rangeSeparators = Set(" -–—~〜～→>".unicodeScalars)

    let before: Text
    let seconds: TimeInterval
    /// The second time of a range, such as `12:30 - 15:00`.
    private(set) var endSeconds: TimeInterval?
    private(set) var after: Text
    /// Whether it has one colon and no leading zero.
    let isShort: Bool

    var isInBrackets: Bool { before.last?.isOpeningBracket == true }

    var isTimeOfDay: Bool {
        let word = after.drop { $0 == " " }.prefix(8).prefix { $0.properties.isAlphabetic || $0 == "." || $0 == "'" }
        let text = String(word)
        return Self.timeOfDayWords.contains(text)
            || (text.last == "." && Self.timeOfDayWords.contains(String(text.dropLast())))
    }

    /// Every timestamp in the line. A range is one.
    static func all(in line: Substring) -> [TimestampMatch] {
        let text = Text(line.unicodeScalars)
        var matches: [TimestampMatch] = []
        var position = text.startIndex
        while var match = first(in: text, from: position) {
            let gap = match.after.prefix(5).prefix(while: rangeSeparators.contains)
            if text[gap.endIndex...].first?.isDigit == true, let end = read(in: text, at: gap.endIndex).match {
                match.endSeconds = end.seconds
                match.after = end.after
            }
            matches.append(match)
            position = match.after.startIndex
        }
        return matches
    }

    /// The first timestamp in the text. Its seconds may have a fraction.
    static func first(in text: Text, from position: Int? = nil) -> TimestampMatch? {
        var position = position ?? text.startIndex
        while let start = text[position...].firstIndex(where: \.isDigit) {
            let reading = read(in: text, at: start)
            if let match = reading.match { return match }
            position = reading.end
        }
        return nil
    }

    /// Reads the digits and colons at `start`, which need not be a timestamp.
    private static func read(in text: Text, at start: Int) -> (match: TimestampMatch?, end: Int) {
        let leadingDigits = text[start...].prefix(while: \.isDigit)
        var rest = text[leadingDigits.endIndex...]
        var fieldCount = 1
        while startsWithField(rest) {
            rest = rest.dropFirst(":00".count)
            fieldCount += 1
        }
        if fieldCount > 1 { rest = droppingFraction(rest) }

        guard (2...3).contains(fieldCount), leadingDigits.count <= 3,
            let seconds = DurationReader.seconds(in: String(Text(text[start..<rest.startIndex].map(\.halfWidth))))
        else { return (nil, rest.startIndex) }
        let isShort = fieldCount == 2 && text[start].halfWidth != "0"
        return (
            TimestampMatch(before: text[..<start], seconds: seconds, after: rest, isShort: isShort), rest.startIndex
        )
    }

    /// Whether the text starts with a colon and two digits, from `:00` to `:59`.
    private static func startsWithField(_ text: Text) -> Bool {
        guard text.first?.halfWidth == ":" else { return false }
        let digits = text.dropFirst().prefix(while: \.isDigit)
        return digits.count == 2 && digits[digits.startIndex].halfWidth <= "5"
    }

    private static func droppingFraction(_ text: Text) -> Text {
        let digits = text.dropFirst().prefix(while: \.isDigit)
        guard text.first == ".", !digits.isEmpty else { return text }
        return text[digits.endIndex...]
    }
}

extension Unicode.Scalar {
    /// An ASCII digit, or the full-width one that Chinese and Japanese keyboards give.
    var isDigit: Bool { ("0"..."9").contains(halfWidth) }

    fileprivate var halfWidth: Unicode.Scalar {
        guard ("０"..."：").contains(self) else { return self }
        return Unicode.Scalar(UInt8(ascii: "0") + UInt8(value - ("０" as Unicode.Scalar).value))
    }
}
