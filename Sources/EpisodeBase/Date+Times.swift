import Foundation

extension Date {
    /// Without its fraction, which JSON's dates cannot show.
    package var wholeSecond: Date {
        Date(timeIntervalSinceReferenceDate: timeIntervalSinceReferenceDate.rounded(.down))
    }

    /// Nil for a time that no clock can have given. A change from the end of time could never be followed by another.
    package var ifPlausible: Date? {
        let largestClockError: TimeInterval = 100 * 365 * 86_400
        return self < Date() + largestClockError ? self : nil
    }
}
