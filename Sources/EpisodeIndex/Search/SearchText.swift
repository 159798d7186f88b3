import EpisodeKit

/// An episode's row in the search tables.
struct SearchText: Sendable {
    let title: String
    let show: String
    let people: String
    let notes: String

    struct Maker {
        private var tokenizer = Tokenizer()
        private let show: String

        init(feed: PodcastFeed) { show = tokenizer.folded(Self.showText(of: feed)) }

        static func showText(of feed: PodcastFeed) -> String {
            ([feed.title, feed.author] + feed.podcasting.people.map(\.name)).compactMap { $0 }.joined(separator: ", ")
        }

        mutating func text(for episode: PodcastEpisode) -> SearchText {
            SearchText(
                title: tokenizer.folded(episode.title), show: show, people: tokenizer.folded(episode.peopleText),
                notes: tokenizer.folded(episode.notesText))
        }
    }
}

extension PodcastEpisode {
    var peopleText: String { ([author] + podcasting.people.map(\.name)).compactMap { $0 }.joined(separator: ", ") }

    /// The richest notes, and any shorter ones that are not just their beginning.
    var notesText: String {
        guard let richest = notes else { return "" }
        var text = richest.plainText
        var seen = [richest.html]
        for case let html? in [description, subtitle, iTunesSummary, contentEncoded]
        where html.utf8.count * 2 < richest.html.utf8.count {
            guard !seen.contains(where: { $0.utf8.starts(with: html.utf8) }) else { continue }
            seen.append(html)
            text += "\n" + ShowNotes(html: html).plainText
        }
        return text
    }
}

extension Connection {
    func addToSearch(_ text: SearchText, timeKey: Int) throws {
        try run("INSERT INTO search_titles (rowid, title) VALUES (?, ?)", [timeKey, text.title])
        try run(
            "INSERT INTO search_all (rowid, title, show, people, notes) VALUES (?, ?, ?, ?, ?)",
            [timeKey, text.title, text.show, text.people, text.notes])
    }

    func removeFromSearch(timeKey: Int) throws {
        try run("DELETE FROM search_titles WHERE rowid = ?", [timeKey])
        try run("DELETE FROM search_all WHERE rowid = ?", [timeKey])
    }
}
