/// A statement, or a part of one, with its arguments.
///
/// An interpolated value is bound as a parameter and never becomes SQL: `"DELETE FROM feeds WHERE id = \(id)"` is safe
/// whatever the ID holds.
struct SQL: ExpressibleByStringInterpolation, Sendable {
    struct StringInterpolation: StringInterpolationProtocol {
        fileprivate var sql = SQL(text: "")

        init(literalCapacity: Int, interpolationCount: Int) {
            sql.text.reserveCapacity(literalCapacity + interpolationCount)
            sql.arguments.reserveCapacity(interpolationCount)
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
    let names: [String]
    let values: [SQLValue]

    private init(names: [String], values: [SQLValue]) {
        self.names = names
        self.values = values
    }

    init(dictionaryLiteral columns: (String, any SQLConvertible)...) {
        names = columns.indices.map { columns[$0].0 }
        values = columns.indices.map { columns[$0].1.sqlValue }
    }

    static func + (left: SQLColumns, right: SQLColumns) -> SQLColumns {
        SQLColumns(names: left.names + right.names, values: left.values + right.values)
    }
}

extension Connection {
    /// Adds a row, and returns its key.
    @discardableResult
    func insert(into table: SQL, _ columns: SQLColumns) throws -> RowKey {
        // Writing out the same statement for each of a feed's episodes would take 3% of the time of adding it.
        if let last = lastInserts[table.text], last.columnNames == columns.names {
            try run(SQL(text: last.text, arguments: columns.values))
        } else {
            let sql: SQL = "INSERT INTO \(table) \(columns.asValuesClause)"
            lastInserts[table.text] = (columns.names, sql.text)
            try run(sql)
        }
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
        let parameters = names.map { _ in "?" }.joined(separator: ", ")
        return SQL(text: "(\(names.joined(separator: ", "))) VALUES (\(parameters))", arguments: values)
    }
}
