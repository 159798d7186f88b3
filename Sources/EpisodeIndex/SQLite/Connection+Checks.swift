extension Connection {
    /// "EpKt", in the file's header.
    static let applicationID = 0x4570_4B74

    /// The version of the file's format; zero for a file with nothing in it yet. Throws for a foreign or newer file.
    func formatVersion(atMost latest: Int) throws -> Int {
        let owner: Int? = try value("PRAGMA application_id")
        let version: Int = try value("PRAGMA user_version") ?? 0
        if owner == 0, version == 0, try !hasRows("SELECT 1 FROM sqlite_master") { return 0 }
        guard owner == Self.applicationID, version > 0 else {
            throw LibraryError(.foreignFile, "this SQLite file belongs to another program", source: path)
        }
        guard version <= latest else {
            let reason = "the index has format \(version), which is newer than this release's \(latest)"
            throw LibraryError(.newerFormat, reason + "; update EpisodeKit", source: path)
        }
        return version
    }

    /// Every transaction begins with this, since another process may have migrated or replaced the file.
    func checkFormat(is expected: Int) throws {
        guard try formatVersion(atMost: expected) == expected else {
            throw LibraryError(.storageFailed, "the index has been replaced; open it again", source: path)
        }
    }

    /// Reads every page of the file.
    /// - Parameter includingIndexes: Whether to check also that each index agrees with its table, which is slower.
    func checkIntegrity(includingIndexes: Bool = false) throws {
        let findings: [String] = try values(includingIndexes ? "PRAGMA integrity_check(10)" : "PRAGMA quick_check(10)")
        // Some versions of SQLite report that they cannot check FTS5 tables through a connection that only reads.
        guard findings.allSatisfy({ $0 == "ok" || $0.hasSuffix("readonly database") }) else {
            throw LibraryError.damagedFile(at: path)
        }
    }
}
