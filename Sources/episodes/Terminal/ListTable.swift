import EpisodeKit
import Foundation

/// Prints a list for people: a header for each section, then date, duration and title, fitted to the terminal.
struct ListTable {
    private let console: Console
    private let width: Int?
    private let usesStyles: Bool

    init(console: Console) {
        self.console = console
        width = console.width
        usesStyles = console.usesStyles
    }

    func print(_ list: EpisodeList) throws {
        for (index, section) in list.sections.enumerated() {
            let durationWidth = section.rows.map { $0.episode.clockText?.count ?? 0 }.reduce(7, max)
            var lines = index > 0 ? [""] : []
            lines.append(header(of: section))
            for row in section.rows {
                let isNamed = section.feed != nil || section.title?.hasPrefix(row.feed.title) == true
                lines += self.lines(for: row, durationWidth: durationWidth, namesFeed: !isNamed)
            }
            try console.print(lines.joined(separator: "\n"))
        }
        guard list.numberOfSections > 1 else { return }
        try console.print(
            "\n" + "\(counted(list.feeds.count, "feed")), \(counted(list.rowCount, "episode"))".fitted(to: width))
    }

    private func header(of section: EpisodeList.Section) -> String {
        let count = " (\(counted(section.rows.count, "episode")))"
        let title = (section.title ?? (section.feed == nil ? "Episodes" : "Untitled")).withoutControlCharacters
        if let width, width < count.columns + 10 { return styled(title.fitted(to: width), "1") }
        return styled(title.fitted(to: width.map { $0 - count.columns }), "1") + styled(count, "2")
    }

    private func lines(for row: EpisodeList.Row, durationWidth: Int, namesFeed: Bool) -> [String] {
        let day = row.episode.publishedAt.flatMap(Timestamp.text).map { String($0.prefix(10)) } ?? "-"
        var lead = "  "
        if let state = row.state { lead = (state.isPlayed ? "✓ " : "  ") + row.id.shortText + "  " }
        lead +=
            "\(day.padded(to: 10))  \((row.episode.clockText ?? "-").padded(to: durationWidth, alignsRight: true))  "
        if let width, width < lead.columns + 8 { lead = "" }

        var title = row.episode.title.orUntitled
        if let state = row.state, !state.isPlayed, state.position > 0, let place = state.position.clockText {
            title = "[at \(place)] " + title
        }
        if row.state?.isStarred == true { title = "★ " + title }
        if row.isWithdrawn { title = "[withdrawn] " + title }
        if namesFeed, !row.feed.title.isEmpty { title += " · " + row.feed.title }
        let room = width.map { $0 - lead.columns }
        var lines = [styled(lead, "2") + title.withoutControlCharacters.fitted(to: room)]
        if let snippet = row.snippet, snippet.text != row.episode.title {
            lines.append(
                "".padded(to: lead.columns) + styled(snippet.text.withoutControlCharacters.fitted(to: room), "2"))
        }
        return lines
    }

    private func styled(_ text: String, _ code: String) -> String {
        usesStyles ? "\u{1B}[\(code)m\(text)\u{1B}[0m" : text
    }
}
