/// The numbers of a date other than its time, in the order written, and the rules for which is which.
struct DateNumbers {
    struct Number {
        var value: Int
        /// With leading zeros.
        var digitCount: Int

        /// A year of two digits is read as RFC 5322, section 4.3, says.
        fileprivate var asYear: Int {
            guard digitCount == 2 else { return value }
            return value < 50 ? 2000 + value : 1900 + value
        }
    }

    struct Day {
        var year: Int
        var month: Int
        var day: Int
        /// Whether the day and the month could as well be swapped.
        var isAmbiguous = false
        /// Nil unless the day and the month are numbers before the year.
        var spelling: Spelling?
    }

    /// The numbers of a date such as `04/03/2024`.
    struct Spelling: Equatable {
        var first: Int
        var second: Int
        var year: Int
    }

    // Three properties rather than an array, so that reading a date allocates nothing.
    private var first: Number?
    private var second: Number?
    private var third: Number?
    private var separatorAfterFirst: UInt8 = 0

    var isEmpty: Bool { first == nil }

    /// Whether there are enough numbers for a year, a month and a day.
    func isComplete(hasMonthName: Bool) -> Bool { third != nil || (second != nil && hasMonthName) }

    /// Returns false if the number cannot be part of a date: it is too long, or there are already three.
    mutating func append(_ number: Number, followedBy separator: UInt8) -> Bool {
        guard third == nil, number.digitCount <= 4 else { return false }
        if first == nil {
            first = number
            separatorAfterFirst = separator
        } else if second == nil {
            second = number
        } else {
            third = number
        }
        return true
    }

    /// Takes all three numbers from ISO 8601's compact form, such as `20240304`.
    mutating func setCompactDate(_ value: Int) {
        first = Number(value: value / 10000, digitCount: 4)
        second = Number(value: value / 100 % 100, digitCount: 2)
        third = Number(value: value % 100, digitCount: 2)
    }

    /// Nil when there are too few numbers. The result may name a day that does not exist.
    /// - Parameter order: Settles a date that can be read either way; nil if it is not known.
    func day(namedMonth: Int?, order: DayOrder?) -> Day? {
        guard let first, let second else { return nil }
        let isYearFirst = first.digitCount == 4

        guard let third else {
            guard let namedMonth else { return nil }
            if isYearFirst { return Day(year: first.value, month: namedMonth, day: second.value) }
            return Day(year: second.asYear, month: namedMonth, day: first.value)
        }
        if isYearFirst { return Day(year: first.value, month: second.value, day: third.value) }

        // Those who write 04.03.2024 put the day first; those who write 03/04/2024 mostly put the month first.
        let hasEuropeanSeparator = separatorAfterFirst == "." || separatorAfterFirst == " "
        let likelyOrder = order ?? (hasEuropeanSeparator ? .dayFirst : .monthFirst)
        let spelling = Spelling(first: first.value, second: second.value, year: third.asYear)
        if first.value > 12 || (likelyOrder == .dayFirst && second.value <= 12) {
            return Day(year: third.asYear, month: second.value, day: first.value, spelling: spelling)
        }
        let isAmbiguous = order == nil && second.value <= 12 && second.value != first.value
        return Day(
            year: third.asYear, month: first.value, day: second.value, isAmbiguous: isAmbiguous, spelling: spelling)
    }
}
