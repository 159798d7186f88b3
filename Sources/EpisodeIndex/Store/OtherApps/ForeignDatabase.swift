import EpisodeBase
import EpisodeHTTP
import EpisodeKit
import Foundation

/// Another app's SQLite file. It may be a stranger's, so only plain tables are read, each by itself.
struct ForeignDatabase {
    struct Contents {
        let format: ImportReport.Format
        let feeds: [ForeignFeed]
    }

    private let db: Connection

    static func read(_ fileURL: URL, maximumBytes: Int) throws -> Contents {
        let copy = try IndexFile.temporary(in: FileManager.default.temporaryDirectory)
        defer { withExtendedLifetime(copy) {} }
        try Self.copy(fileURL.resolvingSymlinksInPath(), to: copy, maximumBytes: maximumBytes)
        do {
            let database = ForeignDatabase(db: try Connection(path: copy.path, access: .readWrite))
            try database.db.run("PRAGMA trusted_schema = OFF")
            try database.db.checkIntegrity()
            return try database.contents()
        } catch let error as LibraryError where [.damagedFile, .foreignFile, .storageFailed].contains(error.code) {
            throw LibraryError(.unreadableImport, "the database is damaged or cut short")
        }
    }

    /// SQLite writes beside a file even to read it. The journals go along, as the app may still be running.
    private static func copy(_ fileURL: URL, to copy: IndexFile, maximumBytes: Int) throws {
        try copy.createIfMissing()
        for suffix in ["", "-wal", "-journal"] where FileKind(at: fileURL.path + suffix) == .regularFile {
            let original = URL(fileURLWithPath: fileURL.path + suffix)
            let size = (try? original.resourceValues(forKeys: [.fileSizeKey]).fileSize) ?? 0
            guard size <= maximumBytes else {
                throw LibraryError(.unreadableImport, "the database is larger than the limit of \(maximumBytes) bytes")
            }
            let destination = URL(fileURLWithPath: copy.path + suffix)
            do {
                try? FileManager.default.removeItem(at: destination)
                try FileManager.default.copyItem(at: original, to: destination)
                try FileManager.default.setAttributes([.posixPermissions: 0o600], ofItemAtPath: destination.path)
            } catch {
                throw LibraryError(.storageFailed, "there is no room for a temporary copy of the database")
            }
        }
    }

    private func contents() throws -> Contents {
        if try has("FeedItems", "item_identifier"), try has("Feeds", "download_url"), try has("FeedMedia", "feeditem") {
            return Contents(format: .antennaPod, feeds: try antennaPodFeeds())
        }
        if try has("episode", "podcast_id"), try has("episode", "is_new"), try has("podcast", "url") {
            return Contents(format: .gPodder, feeds: try gPodderFeeds())
        }
        guard try db.value("PRAGMA application_id") == Connection.applicationID else {
            throw LibraryError.unknownImport
        }
        throw LibraryError(.unreadableImport, "this is an episode index; write a backup of it, and import that")
    }

    /// In the order of the first column. One that this version of the app lacks is `NULL`, and such a table is empty.
    func forEachRow(of table: String, _ columns: [String], visit: (SQLRow) throws -> Void) throws {
        let present = try columnNames(of: table)
        guard !present.isEmpty else { return }
        let selection = columns.map { (present.contains($0.lowercased()) ? "\"\($0)\"" : "NULL") + " AS \"\($0)\"" }
        try db.forEachRow(
            SQL(text: "SELECT \(selection.joined(separator: ", ")) FROM \(table) ORDER BY 1"), visit: visit)
    }

    private func has(_ table: String, _ column: String) throws -> Bool { try columnNames(of: table).contains(column) }

    /// A view or a virtual table, which could run for ever, has none. Generated columns are left out too.
    private func columnNames(of table: String) throws -> [String] {
        let isPlainTable: SQL = """
            SELECT 1 FROM sqlite_master WHERE name = \(table) COLLATE NOCASE AND sql LIKE 'CREATE TABLE %'
            """
        guard try db.hasRows(isPlainTable) else { return [] }
        return try db.values("SELECT lower(name) FROM pragma_table_info(\(table))")
    }
}

extension SQLRow {
    /// Nil for empty text.
    func text(_ column: String) -> String? { (self[column] as String?).flatMap { $0.isEmpty ? nil : $0 } }

    /// Nil for zero, which apps write for "unknown".
    func seconds(_ column: String, unitsPerSecond: Double = 1) -> TimeInterval? {
        (self[column] as Double?).flatMap { $0 > 0 ? $0 / unitsPerSecond : nil }
    }

    func unixDate(_ column: String, unitsPerSecond: Double = 1) -> Date? {
        seconds(column, unitsPerSecond: unitsPerSecond).flatMap { Date(timeIntervalSince1970: $0).ifPlausible }
    }

    func credentials(user: String, password: String) -> Credentials? {
        text(user).map { Credentials(user: $0, password: self[password] ?? "") }
    }
}
