import EpisodeBase
import EpisodeKit

/// The full-text table `spoken_words`, with a row for each passage. Like ``SearchTables`` it keeps no copy of the text.
///
/// A row also has the first words of the next passage, so that a phrase is found wherever it lies. Its second
/// column has the same words with each compound as one, so that `thats right` finds "that's right".
struct SpokenIndex {
    /// All of one transcript, from first to last.
    typealias Passages = [(key: RowKey, passage: Passage)]

    let store: Store

    func add(_ passages: Passages) throws {
        for row in Self.rows(of: passages) {
            try store.db.run(
                "INSERT INTO spoken_words (rowid, words, joined) VALUES (\(row.key), \(row.words), \(row.joined))")
            try store.db.run("UPDATE passages SET words_hash = \(row.hash) WHERE key = \(row.key)")
        }
    }

    /// A row whose words come out differently, as under another version of Unicode, cannot be removed. It does no
    /// harm, since a search checks each match against the stored passage.
    func remove(_ passages: Passages) throws {
        for row in Self.rows(of: passages)
        where try store.db.hasRows("SELECT 1 FROM passages WHERE key = \(row.key) AND words_hash = \(row.hash)") {
            try store.db.run(
                """
                INSERT INTO spoken_words (spoken_words, rowid, words, joined)
                VALUES ('delete', \(row.key), \(row.words), \(row.joined))
                """)
        }
    }

    /// Visits the keys of the passages that match an FTS5 query, from the highest down, until `visit` returns false.
    func scan(matching expression: String, in keys: ClosedRange<RowKey>, visit: (RowKey) throws -> Bool) throws {
        try store.db.scan(
            """
            SELECT rowid FROM spoken_words WHERE spoken_words MATCH \(expression)
            AND rowid BETWEEN \(keys.lowerBound) AND \(keys.upperBound) ORDER BY rowid DESC
            """
        ) { try visit($0.required("rowid")) }
    }

    func rebuild() throws {
        try store.db.execute(
            script: """
                DROP TABLE IF EXISTS spoken_words;
                CREATE VIRTUAL TABLE spoken_words USING fts5 (
                    words, joined, tokenize = "ascii tokenchars '+#'", columnsize = 0, content = ''
                );
                """)
        for key: RowKey in try store.db.values("SELECT key FROM transcripts ORDER BY key") {
            try add(store.transcripts.passages(ofTranscript: key))
        }
    }

    /// In ascending order of their keys, in which FTS5 writes fastest.
    private static func rows(of passages: Passages) -> [(key: RowKey, words: String, joined: String, hash: Int64)] {
        var tokenizer = Tokenizer()
        var startOfNext: [UInt8] = []
        return passages.reversed().map { key, passage in
            let own = tokenizer.words(in: passage.cues.map(\.text).joined(separator: " "))
            let all = Words(bytes: own.bytes + startOfNext)
            let words = all.text
            startOfNext = own.prefix(wordCount: SearchTerms.mostWords).bytes
            return (key, words, all.hasJoints ? all.joined.text : "", Int64(truncatingIfNeeded: StableHash.of(words)))
        }
    }
}

extension Words {
    fileprivate func prefix(wordCount: Int) -> Words {
        let ends = bytes.indices.lazy.filter { Self.endsWord(bytes[$0]) }
        guard let end = ends.dropFirst(wordCount - 1).first else { return self }
        return Words(bytes: bytes[..<end] + [Self.space])
    }
}
