import Foundation

/// Reads the dates of EpisodeKit's own JSON. Unlike ``DateReader`` it guesses nothing, so damaged text is an error
/// rather than another date.
struct ISO8601Reader {
    private var rest: Substring.UTF8View

    /// Reads `2024-03-04T10:00:00Z`. The seconds may have a fraction, and the zone may be an offset: `+01:00`, `+0100`
    /// or `+01`. The letters may be small, and a space may stand for the `T` or before the zone. Anything else is nil.
    static func date(from text: String) -> Date? {
        var reader = ISO8601Reader(rest: text[...].utf8)
        guard let local = reader.readDateAndTime()?.date,
            let fraction = reader.readFraction(),
            let secondsEast = reader.readZone(),
            reader.rest.isEmpty
        else { return nil }
        return local - Double(secondsEast) + fraction
    }

    private mutating func readDateAndTime() -> CivilTime? {
        guard let year = readNumber(digits: 4), skip("-"),
            let month = readNumber(digits: 2), skip("-"),
            let day = readNumber(digits: 2), skip("T") || skip("t") || skip(" "),
            let hour = readNumber(digits: 2), skip(":"),
            let minute = readNumber(digits: 2), skip(":"),
            let second = readNumber(digits: 2)
        else { return nil }
        return CivilTime(year: year, month: month, day: day, hour: hour, minute: minute, second: second)
    }

    /// Zero when there is no fraction; nil for a point without digits.
    private mutating func readFraction() -> TimeInterval? {
        guard skip(".") else { return 0 }
        let digits = rest.prefix(while: \.isDigit)
        guard !digits.isEmpty else { return nil }
        rest = rest.dropFirst(digits.count)
        return Double("0." + String(decoding: digits, as: UTF8.self))
    }

    /// Seconds east of UTC.
    private mutating func readZone() -> Int? {
        _ = skip(" ")
        if skip("Z") || skip("z") { return 0 }
        if skip("+") { return readOffset() }
        if skip("-"), let seconds = readOffset() { return -seconds }
        return nil
    }

    private mutating func readOffset() -> Int? {
        guard let hours = readNumber(digits: 2), hours < 24 else { return nil }
        let hasMinutes = skip(":") || !rest.isEmpty
        guard hasMinutes else { return hours * 3600 }
        guard let minutes = readNumber(digits: 2), minutes < 60 else { return nil }
        return hours * 3600 + minutes * 60
    }

    private mutating func readNumber(digits count: Int) -> Int? {
        var value = 0
        for _ in 0..<count {
            guard let digit = rest.popFirst()?.digitValue else { return nil }
            value = value * 10 + digit
        }
        return value
    }

    /// Steps over the character if it comes next.
    private mutating func skip(_ character: Unicode.Scalar) -> Bool {
        guard let next = rest.first, next == character else { return false }
        rest.removeFirst()
        return true
    }
}
