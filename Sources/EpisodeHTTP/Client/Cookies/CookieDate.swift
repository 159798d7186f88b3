import Foundation

/// Reads a cookie's `Expires` in any of its forms. See https://www.rfc-editor.org/rfc/rfc6265#section-5.1.1.
enum CookieDate {
    private static let months = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]

    /// Nil unless the text has a day, a month, a year and a time.
    static func read(_ text: String) -> Date? {
        let words = text.lowercased().split { !$0.isLetter && !$0.isNumber && $0 != ":" }
        let numbers = words.compactMap { UInt16($0) }.map(Int.init)
        let monthIndexes = words.compactMap { months.firstIndex(of: String($0.prefix(3))) }
        let clock = words.first { $0.contains(":") } ?? ""
        let time = clock.split(separator: ":").compactMap { UInt8($0) }.map(Int.init)
        guard numbers.count >= 2, time.count == 3, let monthIndex = monthIndexes.first else { return nil }

        // In every form, the day comes before the year.
        let parts = DateComponents(
            timeZone: .gmt, year: fullYear(numbers[1]), month: monthIndex + 1, day: numbers[0],
            hour: time[0], minute: time[1], second: time[2])
        return Calendar(identifier: .gregorian).date(from: parts)
    }

    private static func fullYear(_ year: Int) -> Int {
        switch year {
        case 0...69: year + 2000
        case 70...99: year + 1900
        default: year
        }
    }
}
