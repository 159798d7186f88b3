import EpisodeArtwork
import EpisodeKit
import Foundation

/// An image that has been saved in the gallery.
struct GalleryArtwork: Sendable {
    let path: String
    let size: PixelSize?

    /// An image that fails is left out, and its rows show the placeholder.
    static func download(for list: EpisodeList, to assets: GalleryAssets, console: Console) async -> [URL:
        GalleryArtwork]
    {
        let urls = Set(list.rows.compactMap(\.artworkURL) + list.feeds.compactMap(\.iTunesImageURL))
        let loader = ArtworkLoader { data, _ in
            try ImageHeader(data).format.map {
                GalleryArtwork(path: try assets.add(data, as: $0.rawValue), size: PixelSize(imageData: data))
            }
        }
        return await withTaskGroup(of: (URL, Result<GalleryArtwork, any Error>).self) { group in
            for url in urls {
                group.addTask {
                    do { return (url, .success(try await loader.image(for: url))) } catch {
                        return (url, .failure(error))
                    }
                }
            }
            var saved: [URL: GalleryArtwork] = [:]
            var failures: [String] = []
            for await (url, result) in group {
                switch result {
                case .success(let artwork): saved[url] = artwork
                case .failure(let error): failures.append("\(error)")
                }
                console.progress("Downloaded", done: saved.count + failures.count, of: urls.count)
            }
            if let first = failures.min() {
                console.note(
                    "Placeholders stand in for \(counted(failures.count, "image")) that failed, such as \(first)")
            }
            return saved
        }
    }
}
