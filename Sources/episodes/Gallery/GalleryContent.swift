import EpisodeArtwork
import EpisodeKit
import Foundation

/// What gallery.js is given to draw the list.
struct GalleryContent: Encodable {
    struct Show: Encodable {
        let title: String
        let author: String?
        let image: String?
    }

    struct Section: Encodable {
        let title: String?
        let show: Int?
        let rows: [Row]
        /// For one column, two and so on: each row's column, as a digit.
        let columns: [String]
    }

    struct Row: Encodable {
        let title: String
        let show: Int
        let date: String?
        let duration: String?
        let label: String?
        let image: String?
        let ratio: Double
        let isVideo: Bool?
        let isPlayed: Bool?
    }

    // The same as in gallery.js and gallery.css.
    private static let mostColumns = 6
    private static let cardWidth: CGFloat = 220
    private static let captionHeight: CGFloat = 84
    private static let gap: CGFloat = 16

    let title: String
    let shows: [Show]
    let sections: [Section]
    let notesFiles: [String]
    let notesPerFile: Int

    /// - Parameter artwork: The downloaded images; nil to link to the publishers' own.
    init(_ list: EpisodeList, title: String, artwork: [URL: GalleryArtwork]?, notesFiles: [String], notesPerFile: Int) {
        func address(of url: URL?) -> String? { artwork == nil ? url?.webText : url.flatMap { artwork?[$0]?.path } }
        let feeds = list.feeds
        let places = Dictionary(uniqueKeysWithValues: zip(feeds.map(\.id), 0...))
        (self.title, self.notesFiles, self.notesPerFile) = (title, notesFiles, notesPerFile)
        shows = feeds.map { Show(title: $0.title, author: $0.author, image: address(of: $0.iTunesImageURL)) }
        sections = list.sections.map { section in
            let rows = section.rows.map { row in
                let episode = row.episode
                let shown = [episode.iTunesImageURL, row.feed.iTunesImageURL].first { address(of: $0) != nil } ?? nil
                let size = shown.flatMap { artwork?[$0]?.size } ?? Self.statedSize(of: episode)
                return Row(
                    title: episode.title, show: places[row.feed.id] ?? 0,
                    date: episode.publishedAt.flatMap(Timestamp.text),
                    duration: episode.clockText, label: Self.label(for: episode),
                    image: address(of: episode.iTunesImageURL),
                    ratio: min(max(size?.aspectRatio ?? (episode.isVideo ? 16 / 9 : 1), 0.4), 3),
                    isVideo: episode.isVideo ? true : nil,
                    isPlayed: row.state?.isPlayed == true ? true : nil)
            }
            return Section(
                title: section.title, show: section.feed.flatMap { places[$0.id] }, rows: rows,
                columns: (1...Self.mostColumns).map { Self.columns(for: rows, count: $0) })
        }
    }

    private static func statedSize(of episode: PodcastEpisode) -> PixelSize? {
        episode.media.thumbnails.first { $0.url == episode.iTunesImageURL }.map {
            PixelSize(width: $0.width ?? 0, height: $0.height ?? 0)
        }
    }

    private static func label(for episode: PodcastEpisode) -> String? {
        if episode.episodeType == .trailer { return "Trailer" }
        if episode.episodeType == .bonus { return "Bonus" }
        return episode.episodeNumber.map { number in episode.season.map { "S\($0) E\(number)" } ?? "No. \(number)" }
    }

    private static func columns(for rows: [Row], count: Int) -> String {
        var layout = MasonryLayout(
            width: CGFloat(count) * (cardWidth + gap) - gap, configuration: .init(columns: .count(count), spacing: gap))
        layout.append(rows.map { MasonryLayout.Item(aspectRatio: $0.ratio, captionHeight: captionHeight) })
        return rows.indices.map { String(layout.column(at: [0, $0]) ?? 0) }.joined()
    }
}

/// What gallery.js is given when an episode is opened.
struct GalleryNotes: Encodable {
    let html: String?
    let chapters: [Chapter]
    let media: String?
    let link: String?

    init(_ row: EpisodeList.Row) {
        let episode = row.episode
        html = episode.notes?.safeHTML
        chapters = (episode.chapters.isEmpty ? episode.notes?.chapters ?? [] : episode.chapters).map {
            Chapter(startTime: $0.startTime, title: $0.title)
        }
        media = episode.enclosureURL?.webText
        link = episode.link?.webText
    }
}

extension URL {
    /// Any other scheme could run a script or reach a local file.
    fileprivate var webText: String? { isWebAddress ? absoluteString : nil }
}
