import Foundation

/// The primary key of a row. It means nothing outside its file.
typealias RowKey = Int64

/// What a column holds.
enum SQLValue: Hashable, Sendable {
    case null
    case integer(Int64)
    case real(Double)
    case text(String)
}

/// A type that can be bound to a statement and read from a row.
protocol SQLConvertible {
    var sqlValue: SQLValue { get }
    /// Nil for `NULL`, and for a value of another type.
    init?(sqlValue: SQLValue)
}

extension SQLValue: SQLConvertible {
    var sqlValue: SQLValue { self }
    init(sqlValue: SQLValue) { self = sqlValue }
}

extension Optional: SQLConvertible where Wrapped: SQLConvertible {
    var sqlValue: SQLValue { self?.sqlValue ?? .null }
    init(sqlValue: SQLValue) { self = Wrapped(sqlValue: sqlValue) }
}

extension Int64: SQLConvertible {
    var sqlValue: SQLValue { .integer(self) }

    init?(sqlValue: SQLValue) {
        guard case .integer(let number) = sqlValue else { return nil }
        self = number
    }
}

extension Int: SQLConvertible {
    var sqlValue: SQLValue { .integer(Int64(self)) }

    init?(sqlValue: SQLValue) {
        guard case .integer(let number) = sqlValue else { return nil }
        self.init(exactly: number)
    }
}

extension Bool: SQLConvertible {
    var sqlValue: SQLValue { .integer(self ? 1 : 0) }

    init?(sqlValue: SQLValue) {
        guard case .integer(let number) = sqlValue else { return nil }
        self = number != 0
    }
}

extension Double: SQLConvertible {
    var sqlValue: SQLValue { .real(self) }

    init?(sqlValue: SQLValue) {
        switch sqlValue {
        case .real(let number) where number.isFinite: self = number
        case .integer(let number): self = Double(number)
        case .null, .text, .real: return nil
        }
    }
}

extension String: SQLConvertible {
    var sqlValue: SQLValue { .text(self) }

    init?(sqlValue: SQLValue) {
        guard case .text(let text) = sqlValue else { return nil }
        self = text
    }
}

/// Dates are stored as Foundation holds them, in seconds since 2001, so that each comes back exactly.
extension Date: SQLConvertible {
    var sqlValue: SQLValue { .real(timeIntervalSinceReferenceDate) }

    init?(sqlValue: SQLValue) {
        guard let seconds = Double(sqlValue: sqlValue) else { return nil }
        self.init(timeIntervalSinceReferenceDate: seconds)
    }
}

extension URL: SQLConvertible {
    var sqlValue: SQLValue { .text(absoluteString) }

    init?(sqlValue: SQLValue) {
        guard let text = String(sqlValue: sqlValue) else { return nil }
        self.init(string: text)
    }
}

extension SQLConvertible where Self: RawRepresentable<String> {
    var sqlValue: SQLValue { .text(rawValue) }

    init?(sqlValue: SQLValue) {
        guard let text = String(sqlValue: sqlValue) else { return nil }
        self.init(rawValue: text)
    }
}
