import Foundation

/// Writes an extended M3U playlist in UTF-8.
struct M3UWriter: FormatWriter {
    private static let unknownLength = -1

    let title: String?

    /// Nil for an episode that is left out.
    static func address(of episode: PodcastEpisode) -> URL? {
        // Any other scheme would let a feed point a player at a local file.
        episode.isPlayable && episode.enclosureURL?.isWebAddress == true ? episode.enclosureURL : nil
    }

    func opening(feeds: [PodcastFeed]) -> Data {
        let name = title.map { "#PLAYLIST:\($0.withoutControlCharacters)\n" } ?? ""
        return Data(("#EXTM3U\n" + name).utf8)
    }

    func data(for rows: ArraySlice<EpisodeList.Row>, in section: EpisodeList.Section) -> Data {
        var text = ""
        for row in rows {
            guard let url = Self.address(of: row.episode) else { continue }
            let name = [row.feed.titleForRows, row.episode.title].filter { !$0.isEmpty }.joined(separator: " - ")
            let seconds = row.episode.wholeSeconds ?? Self.unknownLength
            text += "#EXTINF:\(seconds),\(name.withoutControlCharacters)\n"
            text += url.absoluteString + "\n"
        }
        return Data(text.utf8)
    }

    func closing() -> Data { Data() }
}
