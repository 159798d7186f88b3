import CEpisodeSQLite
import Foundation

/// One connection to a SQLite file. It must be used from one queue at a time.
final class Connection {
    typealias Arguments = [(any SQLValue)?]

    let path: String
    let handle: OpaquePointer
    private var statements: [String: OpaquePointer] = [:]

    init(path: String, isReadOnly: Bool) throws {
        var handle: OpaquePointer?
        let flags = (isReadOnly ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE) | SQLITE_OPEN_NOMUTEX
        let code = sqlite3_open_v2(path, &handle, flags, nil)
        guard code == SQLITE_OK, let handle else {
            defer { sqlite3_close(handle) }
            throw Self.error(code, handle: handle, path: path)
        }
        self.path = path
        self.handle = handle
        sqlite3_busy_timeout(handle, 30_000)
    }

    deinit {
        for statement in statements.values { sqlite3_finalize(statement) }
        sqlite3_close_v2(handle)
    }

    var lastInsertedKey: Int { Int(sqlite3_last_insert_rowid(handle)) }
    var changeCount: Int { Int(sqlite3_changes(handle)) }
    /// Runs any number of statements that take no arguments.
    func execute(script: String) throws { try check(sqlite3_exec(handle, script, nil, nil, nil)) }

    func run(_ sql: String, _ arguments: Arguments = []) throws { try scan(sql, arguments) { _ in true } }

    func all<Value>(_ sql: String, _ arguments: Arguments = [], read: (SQLRow) throws -> Value) throws -> [Value] {
        var values: [Value] = []
        try scan(sql, arguments) {
            values.append(try read($0))
            return true
        }
        return values
    }

    func first<Value>(_ sql: String, _ arguments: Arguments = [], read: (SQLRow) throws -> Value?) throws -> Value? {
        var value: Value?
        try scan(sql, arguments) {
            value = try read($0)
            return false
        }
        return value
    }

    func integer(_ sql: String, _ arguments: Arguments = []) throws -> Int? {
        try first(sql, arguments) { $0.optionalInteger(0) }
    }

    /// Steps through the rows until `visit` returns false. `visit` may run other statements.
    func scan(_ sql: String, _ arguments: Arguments = [], visit: (SQLRow) throws -> Bool) throws {
        var prepared = statements.removeValue(forKey: sql)
        if prepared == nil { try check(sqlite3_prepare_v2(handle, sql, -1, &prepared, nil)) }
        guard let statement = prepared else { return }
        defer {
            sqlite3_reset(statement)
            sqlite3_clear_bindings(statement)
            sqlite3_finalize(statements.count < 200 ? statements.updateValue(statement, forKey: sql) : statement)
        }
        for (argument, place) in zip(arguments, Int32(1)...) {
            try check(argument?.bind(to: statement, at: place) ?? SQLITE_OK)
        }
        while true {
            let code = sqlite3_step(statement)
            guard code == SQLITE_ROW else { return try check(code == SQLITE_DONE ? SQLITE_OK : code) }
            guard try visit(SQLRow(statement: statement)) else { return }
        }
    }

    /// A writer takes its lock at once, since SQLite does not wait for one that is needed midway.
    func transaction<Value>(writes: Bool, _ body: () throws -> Value) throws -> Value {
        try run(writes ? "BEGIN IMMEDIATE" : "BEGIN")
        do {
            let value = try body()
            try run("COMMIT")
            return value
        } catch {
            // After some errors, such as a full disk, SQLite has rolled back already.
            if sqlite3_get_autocommit(handle) == 0 { try? run("ROLLBACK") }
            throw error is DecodingError ? Self.error(SQLITE_CORRUPT, handle: nil, path: path) : error
        }
    }

    func check(_ code: Int32) throws { if code != SQLITE_OK { throw Self.error(code, handle: handle, path: path) } }

    static func error(_ code: Int32, handle: OpaquePointer?, path: String) -> LibraryError {
        switch code & 0xFF {
        case SQLITE_NOTADB: return LibraryError(.foreignFile, "this file is not an episode index", source: path)
        case SQLITE_CORRUPT:
            return LibraryError(.damagedFile, "the index is damaged; restore it from a backup", source: path)
        case SQLITE_BUSY: return LibraryError(.busy, "another process is writing to the index; try again", source: path)
        default:
            var reason = String(cString: handle.flatMap(sqlite3_errmsg) ?? sqlite3_errstr(code))
            let number = handle.map(sqlite3_system_errno) ?? 0
            if number != 0, code == SQLITE_IOERR || code == SQLITE_CANTOPEN {
                reason += " (\(String(cString: strerror(number))))"
            }
            return LibraryError(.storageFailed, reason, source: path)
        }
    }
}
