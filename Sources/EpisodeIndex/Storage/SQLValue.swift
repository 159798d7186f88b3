import CEpisodeSQLite
import Foundation

/// What can stand for a `?` in a statement.
protocol SQLValue {
    func bind(to statement: OpaquePointer, at place: Int32) -> Int32
}

extension Int: SQLValue {
    func bind(to statement: OpaquePointer, at place: Int32) -> Int32 {
        sqlite3_bind_int64(statement, place, Int64(self))
    }
}

extension Bool: SQLValue {
    func bind(to statement: OpaquePointer, at place: Int32) -> Int32 {
        sqlite3_bind_int(statement, place, self ? 1 : 0)
    }
}

extension Double: SQLValue {
    func bind(to statement: OpaquePointer, at place: Int32) -> Int32 { sqlite3_bind_double(statement, place, self) }
}

extension Date: SQLValue {
    func bind(to statement: OpaquePointer, at place: Int32) -> Int32 {
        timeIntervalSince1970.bind(to: statement, at: place)
    }
}

extension String: SQLValue {
    func bind(to statement: OpaquePointer, at place: Int32) -> Int32 {
        // SQLITE_TRANSIENT, which has SQLite copy the text.
        let transient = unsafeBitCast(-1, to: sqlite3_destructor_type.self)
        return sqlite3_bind_text64(statement, place, self, UInt64(utf8.count), transient, UInt8(SQLITE_UTF8))
    }
}

/// The current row of a statement, valid until the next.
struct SQLRow {
    let statement: OpaquePointer

    func isNull(_ column: Int32) -> Bool { sqlite3_column_type(statement, column) == SQLITE_NULL }
    func isInteger(_ column: Int32) -> Bool { sqlite3_column_type(statement, column) == SQLITE_INTEGER }
    func integer(_ column: Int32) -> Int { Int(truncatingIfNeeded: sqlite3_column_int64(statement, column)) }
    func optionalInteger(_ column: Int32) -> Int? { isNull(column) ? nil : integer(column) }
    func flag(_ column: Int32) -> Bool { integer(column) != 0 }
    func number(_ column: Int32) -> Double? { isNull(column) ? nil : sqlite3_column_double(statement, column) }
    func date(_ column: Int32) -> Date? { number(column).map(Date.init(timeIntervalSince1970:)) }
    func text(_ column: Int32) -> String? { isNull(column) ? nil : String(decoding: bytes(column), as: UTF8.self) }
    func url(_ column: Int32) -> URL? { text(column).flatMap(URL.init(string:)) }

    func decoded<Value: Decodable>(_ column: Int32) throws -> Value {
        try JSONDecoder().decode(Value.self, from: Data(bytes(column)))
    }

    private func bytes(_ column: Int32) -> UnsafeBufferPointer<UInt8> {
        let start = sqlite3_column_text(statement, column)
        return UnsafeBufferPointer(start: start, count: start == nil ? 0 : Int(sqlite3_column_bytes(statement, column)))
    }
}

extension Encodable {
    /// The keys are sorted so that equal values give equal text.
    func storedJSON() throws -> String {
        let encoder = JSONEncoder()
        encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
        return String(decoding: try encoder.encode(self), as: UTF8.self)
    }
}
