import Foundation

/// Writes RFC 4180 text, with the byte order mark that Excel needs to read it as UTF-8.
struct CSVWriter: FormatWriter {
    private struct Column: Sendable {
        let name: String
        /// Nil leaves the cell empty.
        let value: @Sendable (EpisodeList.Row) -> String?
    }

    /// Scripts rely on this order, so a new column goes at the end.
    private static let columns: [Column] = [
        Column(name: "id") { $0.id.rawValue },
        Column(name: "feedTitle") { $0.feed.titleForRows },
        Column(name: "title") { $0.episode.title },
        Column(name: "publishedAt") { $0.episode.publishedAt.flatMap(Timestamp.text) },
        Column(name: "durationSeconds") { $0.episode.wholeSeconds.map(String.init) },
        Column(name: "season") { $0.episode.season.map(String.init) },
        Column(name: "episodeNumber") { $0.episode.episodeNumber.map(String.init) },
        Column(name: "enclosureURL") { $0.episode.enclosureURL?.absoluteString },
        Column(name: "link") { $0.episode.link?.absoluteString },
        Column(name: "artworkURL") { $0.artworkURL?.absoluteString },
        Column(name: "isPlayed") { $0.state.map { String($0.isPlayed) } },
        Column(name: "summary") { $0.episode.notes?.summary(maximumLength: 500) },
        Column(name: "feedID") { $0.feed.id.rawValue },
        Column(name: "guid") { $0.episode.guid },
        Column(name: "enclosureType") { $0.episode.enclosureType },
        Column(name: "enclosureLength") { $0.episode.enclosureLength.map(String.init) },
    ]

    /// Excel holds no more in a cell.
    private static let longestCell = 32_000
    private static let formulaStarts = Set("=+-@＝＋－＠".unicodeScalars)

    func opening(feeds: [PodcastFeed]) -> Data {
        let byteOrderMark = "\u{FEFF}"
        return Data((byteOrderMark + Self.line(of: Self.columns.map(\.name))).utf8)
    }

    func data(for rows: ArraySlice<EpisodeList.Row>, in section: EpisodeList.Section) -> Data {
        Data(rows.map { row in Self.line(of: Self.columns.map { $0.value(row) }) }.joined().utf8)
    }

    func closing() -> Data { Data() }

    private static func line(of values: [String?]) -> String {
        let cells = values.map { value in value.map(cell) ?? "" }
        return cells.joined(separator: ",") + "\r\n"
    }

    /// Quotes a value, and puts an apostrophe before anything that a spreadsheet would run as a formula.
    private static func cell(_ value: String) -> String {
        var content = String.UnicodeScalarView()
        // A spreadsheet looks past white space and quotes for a formula, so they do not count here.
        var previous: Unicode.Scalar?
        for scalar in value.withoutControlCharacters.unicodeScalars.prefix(longestCell) {
            if startsFormula(scalar, after: previous) { content.append("'") }
            if scalar == "\"" { content.append("\"") }
            content.append(scalar)
            if !scalar.properties.isWhitespace, scalar != "\"" { previous = scalar }
        }
        return "\"" + String(content) + "\""
    }

    private static func startsFormula(_ scalar: Unicode.Scalar, after previous: Unicode.Scalar?) -> Bool {
        guard let previous else { return formulaStarts.contains(scalar) }
        // Where the list separator is a semicolon, a spreadsheet starts a new cell after each one.
        return previous == ";" && scalar == "="
    }
}
