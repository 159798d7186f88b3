import CEpisodeSQLite

extension Connection {
    /// Runs a statement that stores salvaged values, and does nothing if they break a constraint.
    func runIgnoringBadValues(_ sql: SQL) throws {
        do {
            try run(sql)
        } catch {
            guard [SQLITE_CONSTRAINT, SQLITE_MISMATCH].contains(sqlite3_errcode(handle)) else { throw error }
        }
    }

    /// Overwrites this file with another's pages, in one transaction. See https://www.sqlite.org/backup.html.
    func replaceContent(with source: Connection) throws {
        guard let backup = sqlite3_backup_init(handle, "main", source.handle, "main") else {
            throw LibraryError(sqliteCode: sqlite3_errcode(handle), handle: handle, path: path)
        }
        let allPages: Int32 = -1
        let code = sqlite3_backup_step(backup, allPages)
        sqlite3_backup_finish(backup)
        if code != SQLITE_DONE { try check(code) }
    }
}
