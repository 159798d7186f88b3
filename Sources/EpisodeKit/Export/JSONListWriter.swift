import Foundation

/// Writes what encoding an `EpisodeList` gives, a few rows at a time. The keys are in sorted order.
struct JSONListWriter: FormatWriter {
    let includesNotes: Bool
    let suggestion: String?
    /// Without its rows.
    private var openSection: EpisodeList.Section?
    private var openSectionHasRows = false

    init(includesNotes: Bool, suggestion: String?) {
        self.includesNotes = includesNotes
        self.suggestion = suggestion
    }

    func opening(feeds: [PodcastFeed]) throws -> Data {
        let feeds = feeds.map { WithNotes($0.withoutEpisodes, notes: includesNotes ? $0.notes : nil) }
        return try text(#"{"feeds":"#) + JSONText.value(feeds) + text(#","sections":["#)
    }

    mutating func data(for rows: ArraySlice<EpisodeList.Row>, in section: EpisodeList.Section) throws -> Data {
        var json = Data()
        if section.id != openSection?.id {
            if openSection != nil { json += try endOfSection() + text(",") }
            json += text("{")
            if let feedID = section.feed?.id { json += try text(#""feedID":"#) + JSONText.value(feedID) + text(",") }
            json += try text(#""id":"#) + JSONText.value(section.id) + text(#","rows":["#)
            openSection = EpisodeList.Section(id: section.id, title: section.title, rows: [])
            openSectionHasRows = false
        }
        for row in rows {
            if openSectionHasRows { json += text(",") }
            json += try JSONText.value(WithNotes(RowJSON(row), notes: includesNotes ? row.episode.notes : nil))
            openSectionHasRows = true
        }
        return json
    }

    func closing() throws -> Data {
        try endOfSection() + text("]") + member("suggestion", suggestion) + member("version", EpisodeList.schemaVersion)
            + text("}\n")
    }

    private func endOfSection() throws -> Data {
        guard let openSection else { return Data() }
        return try text("]") + member("title", openSection.title) + text("}")
    }

    /// A further key of an object; nothing if the value is nil.
    private func member(_ key: String, _ value: (some Encodable)?) throws -> Data {
        guard let value else { return Data() }
        return try text(",\"\(key)\":") + JSONText.value(value)
    }

    private func text(_ json: String) -> Data { Data(json.utf8) }
}
