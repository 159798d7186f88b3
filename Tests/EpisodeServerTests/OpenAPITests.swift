import EpisodeIndex
import EpisodeService
import Foundation
import Testing

@testable import EpisodeKit
@testable import EpisodeServer

struct OpenAPITests {
    /// `.ci/run openapi` checks the replies, but its feed has only some of what a feed can say.
    @Test func theSchemasHaveEveryKeyOfTheModel() throws {
        let schemas = try OpenAPI.description(of: [], version: "1")["components"]?["schemas"]
        let keys = [
            "Row": PodcastEpisode.CodingKeys.allCases.map(\.rawValue),
            "Subscription": Mirror(reflecting: FeedSettings()).children.compactMap(\.label),
            "Feed": PodcastFeed.CodingKeys.allCases.map(\.rawValue),
        ]
        for (name, keys) in keys { #expect(keys.filter { schemas?[name]?["properties"]?[$0] == nil } == []) }
    }
}
