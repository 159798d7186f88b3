import Foundation

/// Whether a date such as `04/03/2024` has its day or its month first.
enum DayOrder {
    case dayFirst, monthFirst
}

/// What a feed's numeric dates show of their order. One publisher writes all of them one way.
struct DayOrderEvidence {
    private var dayFirstCount = 0
    private var monthFirstCount = 0
    private var hasDoubt = false
    /// Every date in the order of the document, as each of the two readings has it.
    private var dates: [(ifDayFirst: Date, ifMonthFirst: Date)] = []

    mutating func add(_ reading: DateReader.Reading) {
        guard let spelling = reading.spelling, spelling.first != spelling.second else {
            return dates.append((reading.date, reading.date))
        }
        if spelling.first > 12 { dayFirstCount += 1 }
        if spelling.second > 12 { monthFirstCount += 1 }
        let dayFirst = CivilTime(year: spelling.year, month: spelling.second, day: spelling.first).date
        let monthFirst = CivilTime(year: spelling.year, month: spelling.first, day: spelling.second).date
        if dayFirst != nil, monthFirst != nil { hasDoubt = true }
        dates.append((dayFirst ?? reading.date, monthFirst ?? reading.date))
    }

    /// Nil if no date was in doubt, or nothing tells. A number over 12 tells best. Failing that, a feed's dates are
    /// sorted, which may be so in only one reading.
    var order: DayOrder? {
        guard hasDoubt else { return nil }
        if dayFirstCount != monthFirstCount { return dayFirstCount > monthFirstCount ? .dayFirst : .monthFirst }
        let isSortedIfDayFirst = Self.isSorted(dates.map(\.ifDayFirst))
        guard isSortedIfDayFirst != Self.isSorted(dates.map(\.ifMonthFirst)) else { return nil }
        return isSortedIfDayFirst ? .dayFirst : .monthFirst
    }

    /// Within a day, since a time of day plays no part here.
    private static func isSorted(_ dates: [Date]) -> Bool {
        let steps = zip(dates, dates.dropFirst()).map { $1.timeIntervalSince($0) / 86_400 }
        return steps.allSatisfy { $0 > -1 } || steps.allSatisfy { $0 < 1 }
    }
}
