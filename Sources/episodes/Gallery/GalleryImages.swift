import EpisodeArtwork
import EpisodeBase
import EpisodeKit
import Foundation

/// Decides where a gallery's page loads each image from, and what shape its card has.
struct GalleryImages {
    /// A card keeps within these, however tall or wide its image is.
    private static let narrowestRatio = 0.4
    private static let widestRatio = 3.0
    private static let videoRatio = 16.0 / 9.0

    /// The images that were saved in the gallery; nil if the page links to the publishers' own.
    let downloads: [URL: GalleryArtwork]?

    /// Nil if the page cannot or must not load the image.
    func address(of url: URL?) -> String? {
        guard let url else { return nil }
        guard let downloads else { return url.addressForPage }
        return downloads[url]?.path
    }

    /// The shape of the downloaded image, else the one that the feed states, else that of a video or a square.
    func aspectRatio(for row: EpisodeList.Row) -> Double {
        let shown = download(of: row.episode.iTunesImageURL) ?? download(of: row.feed.iTunesImageURL)
        let size = shown?.size ?? Self.statedSize(of: row.episode)
        let usualRatio = row.episode.isVideo ? Self.videoRatio : 1
        let ratio = size?.aspectRatio ?? usualRatio
        return min(max(ratio, Self.narrowestRatio), Self.widestRatio)
    }

    private func download(of url: URL?) -> GalleryArtwork? {
        guard let url else { return nil }
        return downloads?[url]
    }

    private static func statedSize(of episode: PodcastEpisode) -> PixelSize? {
        guard let thumbnail = episode.media.thumbnails.first(where: { $0.url == episode.iTunesImageURL }) else {
            return nil
        }
        return PixelSize(width: thumbnail.width ?? 0, height: thumbnail.height ?? 0)
    }
}

extension URL {
    /// The address if it is http or https. In a page, any other scheme could run a script or reach a local file.
    var addressForPage: String? { isWebAddress ? absoluteString : nil }
}
