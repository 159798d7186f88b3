import CEpisodeSQLite

/// The SQL function `score(table)`, which ranks a match by the columns that have each phrase, and how often.
///
/// FTS5's own `bm25` first counts every row that has the phrase, which for a common word is the whole library.
/// See https://www.sqlite.org/fts5.html#custom_auxiliary_functions.
enum SearchScore {
    /// For the columns title, show, people and notes.
    private static let weights: SIMD4<Double> = [10, 3, 5, 1]

    static func register(on db: Connection) throws {
        let function: fts5_extension_function = { api, match, result, _, _ in
            if let api { sqlite3_result_double(result, SearchScore.score(of: match, api: api.pointee)) }
        }
        let api = try fts5API(of: db)
        try db.check(api.pointee.xCreateFunction(api, "score", nil, function, nil))
    }

    /// See https://www.sqlite.org/fts5.html#extending_fts5.
    private static func fts5API(of db: Connection) throws -> UnsafeMutablePointer<fts5_api> {
        let statement = try db.prepare("SELECT fts5(?)")
        // SQLite keeps the pointer to the type's name, so it has to be static.
        let typeName: StaticString = "fts5_api_ptr"
        let typeNamePointer = UnsafeRawPointer(typeName.utf8Start).assumingMemoryBound(to: CChar.self)
        var api: UnsafeMutablePointer<fts5_api>?
        withUnsafeMutablePointer(to: &api) { destination in
            sqlite3_bind_pointer(statement.handle, 1, destination, typeNamePointer, nil)
            sqlite3_step(statement.handle)
        }
        statement.reset()
        guard let api else { throw LibraryError(.storageFailed, "this system's SQLite has no FTS5", source: db.path) }
        return api
    }

    private static func score(of match: OpaquePointer?, api: Fts5ExtensionApi) -> Double {
        var score = 0.0
        for phrase in 0..<api.xPhraseCount(match) {
            var occurrences = Fts5PhraseIter()
            var column: Int32 = -1
            var offset: Int32 = 0
            guard api.xPhraseFirst(match, phrase, &occurrences, &column, &offset) == SQLITE_OK else { continue }
            var countByColumn = SIMD4<Double>()
            // The column is negative after the last occurrence.
            while weights.indices.contains(Int(column)) {
                countByColumn[Int(column)] += 1
                api.xPhraseNext(match, &occurrences, &column, &offset)
            }
            // Each repeat adds less than the one before.
            for column in weights.indices {
                score += weights[column] * countByColumn[column] / (countByColumn[column] + 1)
            }
        }
        return score
    }
}
