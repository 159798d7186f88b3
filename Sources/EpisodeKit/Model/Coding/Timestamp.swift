import Foundation

/// Dates as text that is the same in every locale and time zone.
package enum Timestamp {
    /// `2024-03-04T10:00:00Z`, with as much of a fraction as restores the date exactly. Nil when no such text does.
    package static func text(for date: Date) -> String? {
        guard let time = CivilTime(date) else { return nil }
        let whole = "\(pad(time.year, to: 4))-\(pad(time.month))-\(pad(time.day))T\(clock(time))"
        let seconds = date.timeIntervalSinceReferenceDate
        let fraction = seconds - seconds.rounded(.down)
        if fraction == 0 { return whole + "Z" }
        return [3, 6, 9, 17].lazy
            .map { whole + String(format: "%.\($0)f", fraction).dropFirst() + "Z" }
            .first { self.date(from: $0) == date }
    }

    static func date(from text: String) -> Date? {
        guard let whole = text.withByteSpan(DateReader.read)?.date else { return nil }
        guard let point = text.utf8.firstIndex(of: UInt8(ascii: ".")) else { return whole }
        return whole + (Double("0." + text[point...].dropFirst().prefix(while: \.isNumber)) ?? 0)
    }

    /// `Mon, 04 Mar 2024 10:00:00 GMT`, as RSS and HTTP write it.
    package static func rfc822Text(for date: Date) -> String? {
        guard let time = CivilTime(date) else { return nil }
        let weekday = ["Thu", "Fri", "Sat", "Sun", "Mon", "Tue", "Wed"][(time.daysSince1970 % 7 + 7) % 7]
        let month = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"][time.month - 1]
        return "\(weekday), \(pad(time.day)) \(month) \(time.year) \(clock(time)) GMT"
    }

    /// Reads a date in any of the ways that feeds and servers write one.
    package static func date(reading text: String) -> Date? { text.withByteSpan(DateReader.read)?.date }

    private static func clock(_ time: CivilTime) -> String {
        "\(pad(time.hour)):\(pad(time.minute)):\(pad(time.second))"
    }

    static func pad(_ number: Int, to width: Int = 2) -> String {
        let digits = String(number)
        return String(repeating: "0", count: max(0, width - digits.utf8.count)) + digits
    }
}
