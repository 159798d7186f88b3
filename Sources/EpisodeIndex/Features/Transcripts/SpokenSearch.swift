import EpisodeKit

/// Has the full-text table name the passages that match, and then finds the cues in them.
final class SpokenSearch {
    /// Matches in one place are one hit. A long cue has a place for each snippet's worth of words.
    private struct Place: Hashable {
        static let wordsInSnippet = 30

        let passage: RowKey
        let cueIndex: Int
        let snippetIndex: Int
    }

    private let store: Store
    private let terms: SearchTerms
    private let limit: Int
    /// The keys of the transcripts that the query lets pass; nil for all.
    private let transcripts: Set<RowKey>?
    private let loader: RowLoader
    private var tokenizer = Tokenizer()
    private var found: [SpokenHit] = []
    private var foundPlaces: Set<Place> = []

    init(_ terms: SearchTerms, within query: EpisodeQuery, store: Store) throws {
        self.store = store
        self.terms = terms
        limit = min(query.limit ?? EpisodeQuery.defaultSearchLimit, EpisodeQuery.mostRows)
        loader = RowLoader(store: store, includesNotes: query.includesNotes)
        transcripts = try store.transcripts.keys(matching: query)
    }

    func hits() throws -> [SpokenHit] {
        guard let last = terms.phrases.last, limit > 0, transcripts?.isEmpty != true else { return [] }
        let whole = SearchTerms.Phrase(words: terms.words, endsInPrefix: last.endsInPrefix, isQuoted: true)
        try collect(matching: whole.expression(completingWords: true)) { $0.matches(of: whole) }
        if terms.phrases.count > 1, found.count < limit {
            try collect(matching: nearExpression) { $0.matches(ofNearby: terms.phrases, apartFrom: whole) }
        }
        return found
    }

    /// An FTS5 query. Words hold no quotes, so nothing typed is ever syntax.
    private var nearExpression: String {
        let spellings: Set<[String]> = [terms.phrases.map(\.words.text), terms.phrases.map(\.words.joined.text)]
        let groups = spellings.map { texts in
            let phrases = zip(texts, terms.phrases).map { "\"\($0)\"" + ($1.endsInPrefix ? "*" : "") }
            return "NEAR(\(phrases.joined(separator: " ")), \(PassageText.mostWordsBetween))"
        }
        return groups.joined(separator: " OR ")
    }

    private func collect(matching expression: String, matches: (PassageText) -> [PassageText.Match]) throws {
        let lowest = transcripts?.min().map { TranscriptTable.passageKeys(ofTranscript: $0).lowerBound }
        let highest = transcripts?.max().map { TranscriptTable.passageKeys(ofTranscript: $0).upperBound }
        try store.spokenIndex.scan(matching: expression, in: (lowest ?? 0)...(highest ?? .max)) { passage in
            let transcript = TranscriptTable.transcriptKey(ofPassage: passage)
            guard transcripts?.contains(transcript) ?? true,
                let episode = try store.transcripts.episode(ofTranscript: transcript),
                let row = try loader.readableRows(keys: [episode]).first
            else { return true }
            let text = PassageText(try store.transcripts.passageAndNext(key: passage), tokenizer: &tokenizer)
            for match in matches(text) where found.count < limit {
                guard let (index, wordsBefore) = text.position(of: match) else { continue }
                let place = Place(passage: passage, cueIndex: index, snippetIndex: wordsBefore / Place.wordsInSnippet)
                guard foundPlaces.insert(place).inserted, let snippet = text.snippet(of: match) else { continue }
                let cue = text.ownCues[index]
                found.append(SpokenHit(row: row, startTime: cue.validStartTime, speaker: cue.speaker, snippet: snippet))
            }
            return found.count < limit
        }
    }
}
