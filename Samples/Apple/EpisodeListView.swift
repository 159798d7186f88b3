// Not compiled against an Apple SDK; see README.md.

import EpisodeArtwork
import EpisodeIndex
import EpisodeKit
import SwiftUI
import UIKit

struct EpisodeListView: View {
    let library: PodcastLibrary
    @State private var list = EpisodeList()
    @State private var failure: String?

    var body: some View {
        List {
            if let failure { Text(failure).foregroundStyle(.red) }
            ForEach(list.sections) { section in
                Section(section.title ?? "") {
                    ForEach(section.rows) { row in
                        HStack(spacing: 12) {
                            ArtworkView(url: row.artworkURL)
                            VStack(alignment: .leading) {
                                Text(row.episode.title).font(.headline).lineLimit(2)
                                Text(row.episode.durationText() ?? "").foregroundStyle(.secondary)
                            }
                        }
                    }
                }
            }
        }
        .refreshable { failure = (try? await library.refresh())?.failures.first?.error?.description }
        .task {
            do {
                for try await latest in library.observeEpisodes(matching: EpisodeQuery(limitPerFeed: 20)) {
                    list = latest
                }
            } catch {
                failure = error.localizedDescription
            }
        }
    }
}

struct ArtworkView: View {
    private static let size = PixelSize(width: 240, height: 240)

    let url: URL?
    @State private var loaded: (url: URL, image: UIImage)?

    /// An image in memory is drawn in the first frame.
    private var image: UIImage? {
        loaded?.url == url ? loaded?.image : url.flatMap { sharedArtwork.state(for: $0, targetSize: Self.size).image }
    }

    var body: some View {
        Color.secondary.opacity(0.2)
            .overlay { if let image { Image(uiImage: image).resizable().scaledToFill() } }
            .frame(width: 80, height: 80)
            .clipShape(RoundedRectangle(cornerRadius: 8))
            .task(id: url) {
                guard let url, let image = try? await sharedArtwork.image(for: url, targetSize: Self.size) else {
                    return
                }
                loaded = (url, image)
            }
    }
}
