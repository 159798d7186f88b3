import Foundation
import Testing

@testable import EpisodeKit
@testable import EpisodeTestSupport

struct JSONStreamingTests {
    @Test func streamingGivesWhatEncodingTheWholeListDoes() throws {
        var feeds = try Paths.files(in: Paths.samples).map { try FeedParser().parse(contentsOf: $0).feed }
        feeds.append(PodcastFeed(title: "No episodes"))
        // This takes several batches, and its title looks like the places where the JSON is cut.
        let episodes = (0..<250).map { PodcastEpisode(title: "\($0) \u{85}") }
        feeds.append(PodcastFeed(title: #""rows":[],"sections":[]"#, episodes: episodes))

        for list in [EpisodeList(feeds: feeds), EpisodeList(feeds: feeds).timeline(), EpisodeList()] {
            #expect(try list.data(as: .json).text == JSONText.encode(list).text)
        }
    }

    @Test func aPageNamesTheNextAndASearchItsSuggestion() throws {
        let extras = ListExtras(suggestion: "ferry", next: "c")
        let json = try EpisodeList().jsonLine(options: ExportOptions(), extras: extras)
        #expect(json.text == #"{"feeds":[],"next":"c","sections":[],"suggestion":"ferry","version":1}"# + "\n")
    }
}
