import Foundation

/// Reads the times of transcripts: `0.860`, `1:01.46`, `0:00:03` or `00:00:04,799`.
enum CueTime {
    private static let mostDigits = 9

    /// Nil unless the whole text is a time.
    static func read(_ text: ByteSpan) -> TimeInterval? {
        guard let time = scan(text, from: 0), time.end == text.count else { return nil }
        return time.seconds
    }

    /// The time that begins at an offset, and the offset after it.
    static func scan(_ text: ByteSpan, from start: Int) -> (seconds: TimeInterval, end: Int)? {
        guard var part = number(in: text, at: start) else { return nil }
        var seconds = part.value
        var partCount = 1
        while partCount < 3, text[part.end] == ":", let next = number(in: text, at: part.end + 1) {
            seconds = seconds * 60 + next.value
            part = next
            partCount += 1
        }
        var end = part.end
        let separator = text[end]
        if separator == "." || separator == "," || separator == ":", let fraction = number(in: text, at: end + 1) {
            // One division gives the number that is nearest to what was written.
            seconds = (seconds * fraction.scale + fraction.value) / fraction.scale
            end = fraction.end
        }
        return Transcript.Cue.validTimes.contains(seconds) ? (seconds, end) : nil
    }

    /// `scale` is ten to the power of the number of digits read. Further digits are passed over.
    private static func number(in text: ByteSpan, at start: Int) -> (value: Double, scale: Double, end: Int)? {
        let end = text.skipping(from: start) { $0.isDigit }
        guard end > start else { return nil }
        var value = 0
        var scale = 1
        for digit in text.slice(start, min(end, start + mostDigits)).buffer {
            value = value * 10 + (digit.digitValue ?? 0)
            scale *= 10
        }
        return (Double(value), Double(scale), end)
    }
}
