/// A statement, or a part of one, with its arguments.
///
/// An interpolated value is bound as a parameter and never becomes SQL: `"DELETE FROM feeds WHERE id = \(id)"` is safe
/// whatever the ID holds.
struct SQL: ExpressibleByStringInterpolation, Sendable {
    struct StringInterpolation: StringInterpolationProtocol {
        fileprivate var sql = SQL(text: "")

        init(literalCapacity: Int, interpolationCount: Int) {
            sql.text.reserveCapacity(literalCapacity + interpolationCount)
        }

        mutating func appendLiteral(_ literal: String) { sql.text += literal }

        mutating func appendInterpolation(_ value: some SQLConvertible) {
            sql.text += "?"
            sql.arguments.append(value.sqlValue)
        }

        mutating func appendInterpolation(_ part: SQL) {
            sql.text += part.text
            sql.arguments += part.arguments
        }

        /// For where SQLite takes no parameter, or would plan better without one.
        mutating func appendInterpolation(constant: some BinaryInteger) { sql.text += String(constant) }
    }

    private(set) var text: String
    private(set) var arguments: [SQLValue]

    init(text: String, arguments: [SQLValue] = []) {
        self.text = text
        self.arguments = arguments
    }

    init(stringLiteral text: String) { self.init(text: text) }

    init(stringInterpolation: StringInterpolation) { self = stringInterpolation.sql }
}

extension [SQL] {
    func joined(separator: String) -> SQL {
        SQL(text: map(\.text).joined(separator: separator), arguments: flatMap(\.arguments))
    }
}

/// Values by column name, for an insert or an update.
struct SQLColumns: ExpressibleByDictionaryLiteral, Sendable {
    private(set) var names: [String]
    private(set) var values: [SQLValue]

    init(dictionaryLiteral columns: (String, any SQLConvertible)...) {
        names = columns.map { name, _ in name }
        values = columns.map { _, value in value.sqlValue }
    }

    static func + (left: SQLColumns, right: SQLColumns) -> SQLColumns {
        var columns = left
        columns.names += right.names
        columns.values += right.values
        return columns
    }
}

extension Connection {
    /// Adds a row, and returns its key.
    @discardableResult
    func insert(into table: SQL, _ columns: SQLColumns) throws -> RowKey {
        try run("INSERT INTO \(table) \(columns.asValuesClause)")
        return lastInsertedKey
    }

    /// Adds a row, after deleting any that it conflicts with. The deletion cascades, so use this only on a table that
    /// no other refers to.
    func replace(into table: SQL, _ columns: SQLColumns) throws {
        try run("REPLACE INTO \(table) \(columns.asValuesClause)")
    }

    func update(_ table: SQL, set columns: SQLColumns, where condition: SQL) throws {
        let assignments = SQL(text: columns.names.joined(separator: " = ?, ") + " = ?", arguments: columns.values)
        try run("UPDATE \(table) SET \(assignments) WHERE \(condition)")
    }
}

extension SQLColumns {
    /// Such as `(key, title) VALUES (?, ?)`.
    var asValuesClause: SQL {
        // Built as bytes, since this runs for every row that is stored.
        var text: [UInt8] = []
        text.reserveCapacity(names.count * 20)
        for name in names {
            text.append(UInt8(ascii: text.isEmpty ? "(" : ","))
            text += name.utf8
        }
        text += ") VALUES (?".utf8
        text += String(repeating: ",?", count: max(names.count - 1, 0)).utf8
        text.append(UInt8(ascii: ")"))
        return SQL(text: String(decoding: text, as: UTF8.self), arguments: values)
    }
}
