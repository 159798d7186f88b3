import CEpisodeSQLite

/// The SQL function `score(table)`, which ranks a match by where and how often each phrase stands.
///
/// FTS5's own `bm25` first counts every row that has the phrase, which for a common word is the whole library.
/// See https://www.sqlite.org/fts5.html#custom_auxiliary_functions.
enum SearchScore {
    /// Title, show, people and notes.
    private static let weights = [10.0, 3, 5, 1]

    static func register(on connection: Connection) throws {
        var statement: OpaquePointer?
        try connection.check(sqlite3_prepare_v2(connection.handle, "SELECT fts5(?)", -1, &statement, nil))
        defer { sqlite3_finalize(statement) }
        var api: UnsafeMutablePointer<fts5_api>?
        let type: StaticString = "fts5_api_ptr"
        withUnsafeMutablePointer(to: &api) { api in
            sqlite3_bind_pointer(
                statement, 1, api, UnsafeRawPointer(type.utf8Start).assumingMemoryBound(to: CChar.self), nil)
            sqlite3_step(statement)
        }
        guard let api else {
            throw LibraryError(.storageFailed, "this system's SQLite has no FTS5", source: connection.path)
        }
        try connection.check(
            api.pointee.xCreateFunction(
                api, "score", nil,
                { api, match, result, _, _ in
                    if let api { sqlite3_result_double(result, SearchScore.score(of: match, api: api.pointee)) }
                }, nil))
    }

    private static func score(of match: OpaquePointer?, api: Fts5ExtensionApi) -> Double {
        var score = 0.0
        for phrase in 0..<api.xPhraseCount(match) {
            var places = Fts5PhraseIter()
            var (column, offset): (Int32, Int32) = (-1, 0)
            var counts = SIMD4<Double>()
            guard api.xPhraseFirst(match, phrase, &places, &column, &offset) == SQLITE_OK else { continue }
            while (0..<4).contains(column) {
                counts[Int(column)] += 1
                api.xPhraseNext(match, &places, &column, &offset)
            }
            // Each repeat adds less than the one before.
            for column in 0..<4 { score += weights[column] * counts[column] / (counts[column] + 1) }
        }
        return score
    }
}
