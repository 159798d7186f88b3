extension Connection {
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
