import EpisodeKit
import Foundation

// Nothing here writes to a file that is newer, foreign or damaged.
extension IndexFile {
    /// A full check takes about two milliseconds for each megabyte, too long to pay at every opening of a large file.
    private static let largestSizeCheckedAtOpening = 32 << 20
    /// Notes fit such pages better than SQLite's own of 4 KiB, and adding feeds is faster.
    static let usualPageSize = 8192

    /// An existing file is not opened here, as closing it would drop the locks that SQLite holds in this process.
    func createIfMissing() throws {
        switch FileKind(at: path) {
        case .regularFile: return
        case .folder, .special: throw LibraryError(.foreignFile, "this is not a file", source: path)
        case .missing: break
        }
        try? FileManager.default.createDirectory(
            at: url.deletingLastPathComponent(), withIntermediateDirectories: true,
            attributes: isTemporary ? [.posixPermissions: 0o700] : nil)
        // Only its owner may read it, as it will hold the addresses and passwords of private feeds.
        let descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o600)
        if descriptor >= 0 {
            close(descriptor)
        } else if errno != EEXIST {
            let cause = String(cString: strerror(errno))
            throw LibraryError(.storageFailed, "the index cannot be created: \(cause)", source: path)
        }
    }

    /// Creates the file if it is missing, and brings it to the latest format.
    /// - Parameter pageSize: Counts only for a new file.
    func openWriter(migrator: Migrator, pageSize: Int = usualPageSize) throws -> Connection {
        try createIfMissing()
        guard isWritable else {
            throw LibraryError(.storageFailed, "the index or its folder cannot be written", source: path)
        }
        var version: Int?
        do {
            version = try inspect(with: Connection(path: path, access: .readOnly), migrator: migrator)
        } catch let error as LibraryError where error.code == .storageFailed {
            // A file whose creation was interrupted can be read only by a connection that may roll it back.
        }
        let db = try Connection(path: path, access: .readWrite)
        if version == nil { version = try inspect(with: db, migrator: migrator) }

        try db.run("PRAGMA page_size = \(constant: pageSize)")
        try Self.enableWriteAheadLog(on: db)
        try db.execute(
            script: """
                PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = FAST;
                PRAGMA journal_size_limit = 33554432;
                """)
        if version != migrator.latestVersion { try migrator.migrate(db) }
        try db.execute(script: "PRAGMA foreign_keys = ON; PRAGMA cache_size = -32768")
        return db
    }

    /// This file if it has the latest format, and otherwise a temporary copy that has.
    func inLatestFormat(migrator: Migrator) throws -> IndexFile {
        let isLatest = try inspect(with: openReader(), migrator: migrator) == migrator.latestVersion
        return isLatest ? self : try temporaryCopy(migrator: migrator)
    }

    /// In the latest format. That of a missing file is empty.
    func temporaryCopy(migrator: Migrator) throws -> IndexFile {
        try Self.temporaryCopy(of: FileKind(at: path) == .missing ? nil : openReader(), migrator: migrator)
    }

    /// - Parameter original: It must not be in a transaction. Nil gives an empty index.
    static func temporaryCopy(of original: Connection?, migrator: Migrator) throws -> IndexFile {
        let copy = try IndexFile.temporary(in: FileManager.default.temporaryDirectory)
        try copy.createIfMissing()
        _ = try original?.formatVersion(atMost: migrator.latestVersion)
        try original?.run("VACUUM INTO \(copy.path)")
        _ = try copy.openWriter(migrator: migrator)
        return copy
    }

    private func openReader() throws -> Connection {
        try Connection(path: path, access: stampIfUnlockable == nil ? .readOnly : .immutable)
    }

    /// Returns the file's format version, if the file is ours and seems undamaged.
    private func inspect(with db: Connection, migrator: Migrator) throws -> Int {
        let size = size
        // SQLite takes a file of one byte for an empty one, and would overwrite it.
        guard size != 1 else { throw LibraryError.notAnIndex(at: path) }
        return try db.readTransaction {
            let version = try db.formatVersion(atMost: migrator.latestVersion)
            if size <= Self.largestSizeCheckedAtOpening { try db.checkIntegrity() }
            return version
        }
    }

    /// When two processes create one file, SQLite refuses one's switch at once rather than let it wait.
    private static func enableWriteAheadLog(on db: Connection) throws {
        let deadline = ContinuousClock.now + Connection.longestWaitForLock
        while true {
            do {
                return try db.run("PRAGMA journal_mode = WAL")
            } catch let error as LibraryError where error.code == .busy && ContinuousClock.now < deadline {
                Thread.sleep(forTimeInterval: 0.01)
            }
        }
    }
}
