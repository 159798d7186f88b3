import EpisodeArtwork
import Foundation

@MainActor
func loadArtwork(in folder: URL, url: URL?) async throws {
    let configuration = ArtworkConfiguration(cacheFolder: folder.appendingPathComponent("Artwork"))
    let loader = ArtworkLoader(configuration: configuration) { data, targetSize in
        PixelSize(imageData: data)  // An app decodes here, to an image that fills `targetSize`.
    }
    let size = PixelSize(width: 240, height: 240)
    if let url { print(try await loader.image(for: url, targetSize: size)) }

    let slot = ArtworkSlot(loader: loader) { state in print(state) }  // One for each cell.
    slot.show(url, targetSize: size)  // Each time the cell gets a row.
}

func layOut() {
    var layout = MasonryLayout(width: 390, configuration: .init(columns: .minimumWidth(160), spacing: 12))
    let cards = [1, 16 / 9, nil].map { MasonryLayout.Item(aspectRatio: $0, captionHeight: 44) }
    layout.appendSection(headerHeight: 32, items: cards)
    for path in layout.indexPaths(in: CGRect(x: 0, y: 0, width: 390, height: 800)) {
        let frame = layout.frame(at: path) ?? .zero
        print(path, "at", frame.minX, frame.minY, "with height", frame.height)
    }
}
