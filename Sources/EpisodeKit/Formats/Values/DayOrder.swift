/// Whether a date such as `04/03/2024` has its day or its month first.
enum DayOrder {
    case dayFirst, monthFirst
}

/// What a feed's numeric dates show of their order. One publisher writes all of them one way.
struct DayOrderEvidence {
    private var dayFirstCount = 0
    private var monthFirstCount = 0
    /// The dates that can be read either way, as each reading has them, in the order of the document.
    private var ifDayFirst: [Int] = []
    private var ifMonthFirst: [Int] = []

    mutating func add(_ date: DateNumbers.Spelling) {
        if date.first > 12 {
            dayFirstCount += 1
        } else if date.second > 12 {
            monthFirstCount += 1
        } else {
            ifDayFirst.append((date.year * 100 + date.second) * 100 + date.first)
            ifMonthFirst.append((date.year * 100 + date.first) * 100 + date.second)
        }
    }

    /// Nil if no date was in doubt, or nothing tells. A number over 12 tells best. Failing that, a feed's dates are
    /// sorted, which may be so in only one reading.
    var order: DayOrder? {
        guard ifDayFirst != ifMonthFirst else { return nil }
        if dayFirstCount != monthFirstCount { return dayFirstCount > monthFirstCount ? .dayFirst : .monthFirst }
        guard Self.isSorted(ifDayFirst) != Self.isSorted(ifMonthFirst) else { return nil }
        return Self.isSorted(ifDayFirst) ? .dayFirst : .monthFirst
    }

    private static func isSorted(_ days: [Int]) -> Bool {
        let pairs = zip(days, days.dropFirst())
        return pairs.allSatisfy { $0 <= $1 } || pairs.allSatisfy { $0 >= $1 }
    }
}
