import EpisodeArtwork
import Foundation

/// Loads feeds' images. Only a local feed's may come from the local network.
package struct FeedArtwork: Sendable {
    private let ofLocalFeeds: ArtworkLoader<Data>
    private let ofOthers: ArtworkLoader<Data>

    package init(_ configuration: ArtworkConfiguration = ArtworkConfiguration()) {
        var local = configuration
        local.reachesLocalNetwork = true
        // With one cache, a feed on the internet could name an image that a local one has brought there.
        local.cacheFolder = configuration.cacheFolder?.appendingPathComponent("local")
        ofLocalFeeds = ArtworkLoader(configuration: local, cost: \.count) { data, _ in data }
        var guarded = configuration
        guarded.reachesLocalNetwork = false
        ofOthers = ArtworkLoader(configuration: guarded, cost: \.count) { data, _ in data }
    }

    package func loader(isFeedLocal: Bool) -> ArtworkLoader<Data> { isFeedLocal ? ofLocalFeeds : ofOthers }
}
