import Foundation

/// Writes RFC 4180 text, with the byte order mark that Excel needs to read it as UTF-8.
enum CSVWriter {
    private static let columns: [(name: String, value: @Sendable (EpisodeList.Row) -> String?)] = [
        ("id", { $0.id.rawValue }),
        ("feedTitle", { $0.feed.title }),
        ("title", { $0.episode.title }),
        ("publishedAt", { $0.episode.publishedAt.flatMap(Timestamp.text) }),
        ("durationSeconds", { $0.episode.wholeSeconds.map(String.init) }),
        ("season", { $0.episode.season.map(String.init) }),
        ("episodeNumber", { $0.episode.episodeNumber.map(String.init) }),
        ("enclosureURL", { $0.episode.enclosureURL?.absoluteString }),
        ("link", { $0.episode.link?.absoluteString }),
        ("artworkURL", { $0.artworkURL?.absoluteString }),
        ("isPlayed", { $0.state.map { String($0.isPlayed) } }),
        ("summary", { $0.episode.notes?.summary(maximumLength: 500) }),
    ]

    /// Excel holds no more in a cell.
    private static let longestCell = 32_000
    private static let formulaStarts = Set("=+-@＝＋－＠".unicodeScalars)

    static func data(for list: EpisodeList) -> Data {
        var text = "\u{FEFF}" + columns.map { cell($0.name) }.joined(separator: ",") + "\r\n"
        for row in list.rows { text += columns.map { $0.value(row).map(cell) ?? "" }.joined(separator: ",") + "\r\n" }
        return Data(text.utf8)
    }

    private static func cell(_ value: String) -> String {
        var cell = "\"".unicodeScalars
        // Where the list separator is a semicolon, a spreadsheet starts a new cell after each one.
        var isAtStart = true
        var isAfterSemicolon = false
        for scalar in value.withoutControlCharacters.unicodeScalars.prefix(longestCell) {
            if (isAtStart && formulaStarts.contains(scalar)) || (isAfterSemicolon && scalar == "=") { cell.append("'") }
            if scalar == "\"" { cell.append(scalar) }
            cell.append(scalar)
            if !scalar.properties.isWhitespace, scalar != "\"" {
                (isAtStart, isAfterSemicolon) = (false, scalar == ";")
            }
        }
        return String(cell) + "\""
    }
}
