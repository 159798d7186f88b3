import CEpisodeSQLite
import Foundation

/// Opens an index: creates or migrates it, and writes nothing to a file that is not ours to change.
enum IndexFile {
    /// A full check takes about two milliseconds for each megabyte, too long to pay at every opening of a large file.
    private static let largestCheckedSize = 32 << 20

    static func open(_ fileURL: URL, migrations: [String]) throws -> Connection {
        guard fileURL.isFileURL else { throw LibraryError(.invalidArgument, "the index must be a file") }
        let path = fileURL.path
        let size = try createIfMissing(fileURL)
        // SQLite takes a file of one byte for an empty one, and would overwrite it.
        if size == 1 { throw Connection.error(SQLITE_NOTADB, handle: nil, path: path) }

        let inspector = try Connection(path: path, isReadOnly: true)
        func inspect(with connection: Connection) throws -> Int {
            try connection.transaction(writes: false) {
                let found = try version(of: connection, newest: migrations.count)
                if size <= largestCheckedSize { try checkIntegrity(of: connection) }
                return found
            }
        }
        var found: Int?
        do {
            found = try inspect(with: inspector)
        } catch let error as LibraryError where error.code == .storageFailed {
            // A file whose creation was interrupted can be read only by a connection that may roll it back.
        }

        let writer = try Connection(path: path, isReadOnly: false)
        if found == nil {
            found = try inspect(with: writer)
        }
        try enableWriteAheadLog(on: writer)
        try writer.execute(
            script: """
                PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = FAST;
                PRAGMA cache_size = -32768; PRAGMA wal_autocheckpoint = 4000; PRAGMA journal_size_limit = 33554432;
                """)
        if found != migrations.count { try migrate(writer, with: migrations) }
        return writer
    }

    static func checkIntegrity(of connection: Connection) throws {
        let findings = try connection.all("PRAGMA quick_check(10)") { $0.text(0) ?? "" }
        // Some versions of SQLite report that they cannot check FTS5 tables through a connection that only reads.
        guard findings.allSatisfy({ $0 == "ok" || $0.hasSuffix("readonly database") }) else {
            throw Connection.error(SQLITE_CORRUPT, handle: nil, path: connection.path)
        }
    }

    /// Returns the file's size. An existing file is not opened here: closing it would drop SQLite's locks.
    private static func createIfMissing(_ fileURL: URL) throws -> Int {
        var status = stat()
        if stat(fileURL.path, &status) == 0 {
            guard status.st_mode & S_IFMT == S_IFREG else {
                throw LibraryError(.foreignFile, "this is not a file", source: fileURL.path)
            }
            return Int(status.st_size)
        }
        try? FileManager.default.createDirectory(
            at: fileURL.deletingLastPathComponent(), withIntermediateDirectories: true)
        // It will hold the addresses and passwords of private feeds.
        let descriptor = Foundation.open(fileURL.path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
        guard descriptor >= 0 || errno == EEXIST else {
            throw LibraryError(
                .storageFailed, "the index cannot be created: \(String(cString: strerror(errno)))", source: fileURL.path
            )
        }
        if descriptor >= 0 { close(descriptor) }
        return 0
    }

    /// Zero for a file with nothing in it yet.
    private static func version(of connection: Connection, newest: Int) throws -> Int {
        let owner = try connection.integer("PRAGMA application_id")
        let version = try connection.integer("PRAGMA user_version") ?? 0
        if owner == 0, version == 0, try connection.integer("SELECT count(*) FROM sqlite_master") == 0 { return 0 }
        guard owner == Schema.applicationID, version > 0 else {
            throw LibraryError(.foreignFile, "this SQLite file belongs to another program", source: connection.path)
        }
        guard version <= newest else {
            throw LibraryError(
                .newerFormat,
                "the index has format \(version), which is newer than this release's \(newest); update EpisodeKit",
                source: connection.path)
        }
        return version
    }

    /// When two processes create one file, SQLite refuses one's switch at once rather than let it wait.
    private static func enableWriteAheadLog(on connection: Connection) throws {
        let deadline = ContinuousClock.now + .seconds(10)
        while true {
            do {
                return try connection.run("PRAGMA journal_mode = WAL")
            } catch let error as LibraryError where error.code == .busy && ContinuousClock.now < deadline {
                usleep(10_000)
            }
        }
    }

    /// All steps are one transaction, and the version is read again inside it, as another process may have been first.
    private static func migrate(_ connection: Connection, with migrations: [String]) throws {
        try connection.transaction(writes: true) {
            for script in migrations.dropFirst(try version(of: connection, newest: migrations.count)) {
                try connection.execute(script: script)
            }
            try connection.execute(
                script: "PRAGMA application_id = \(Schema.applicationID); PRAGMA user_version = \(migrations.count)")
        }
    }
}
