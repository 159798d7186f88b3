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

    func checkFormat(is expected: Int) throws {
        guard try formatVersion(atMost: expected) == expected else {
            throw LibraryError(.storageFailed, "the index has been replaced; open it again", source: path)
        }
    }

}
