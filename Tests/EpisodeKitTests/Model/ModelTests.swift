import EpisodeKit
import Foundation
import Testing

@testable import EpisodeTestSupport

struct ModelTests {
    @Test(arguments: 0..<3)
    func survivesJSONUnderAnyDateStrategy(strategy: Int) throws {
        let encoder = JSONEncoder()
        let decoder = JSONDecoder()
        encoder.dateEncodingStrategy = [.iso8601, .secondsSince1970, .deferredToDate][strategy]
        decoder.dateDecodingStrategy = [.iso8601, .secondsSince1970, .deferredToDate][strategy]
        let dates = [Date(timeIntervalSince1970: 1_700_000_000.123456), .distantPast, .distantFuture]
        let made = PodcastFeed(title: "Preview", episodes: dates.map { PodcastEpisode(title: "E", publishedAt: $0) })
        for feed in try Paths.files(in: Paths.samples).map({ try FeedParser().parse(contentsOf: $0).feed }) + [made] {
            #expect(try decoder.decode(PodcastFeed.self, from: encoder.encode(feed)) == feed)
        }
    }

    /// Users store these.
    @Test func idsNeverChange() throws {
        let feed = try FeedParser().parse(contentsOf: Paths.sample("harbour-lights.xml")).feed
        #expect([feed.id.rawValue, feed.episodes[0].id.rawValue] == ["nsw6bfg29tar0", "5an4kf86jcdx7"])
    }

    /// The hash reads eight bytes at a time, so these have every length of remainder.
    @Test func idsOfEveryLengthNeverChange() throws {
        let items = (1...9).map { "<item><guid>\("é123456789".prefix($0))</guid></item>" }
        let ids = try parse(rss(items.joined())).feed.episodes.map(\.id.rawValue)
        #expect(
            ids == [
                "w9v3get48t0f0", "nbzya2fb46r1a", "cqvhca9tr6mw5", "rx33zaaycqwc8", "3an38me3xm869", "7fhat4jct9yfd",
                "ysjjqw2bypkv8", "07dhtvg9ggytd", "jw2pcvr2z4847",
            ])
    }

    @Test(arguments: [
        ("2024-03-04T10:00:00Z", 0), ("2024-03-04T10:00:00.25Z", 0.25), ("2024-03-04T11:30:00+01:30", 0),
        ("2024-03-04T05:00:00.500-0500", 0.5), ("2024-03-04T12:00:00+02", 0), ("2024-03-04 10:00:00Z", 0),
        ("2024-03-04t10:00:00z", 0), ("2024-03-04 11:00:00 +0100", 0),
    ])
    func decodesAnISO8601Date(text: String, fraction: Double) throws {
        #expect(try decodeEpisode(publishedAt: text).publishedAt == "2024-03-04T10:00:00Z".date + fraction)
    }

    @Test(arguments: [
        "", "03/04/2024", "Mon, 04 Mar 2024 10:00:00 GMT", "1709546400", "2024-03-04", "2024-03-04T10:00:00",
        "2024-03-04 10:00:00 ", "2024-02-30T10:00:00Z", "2024-03-04T10:00:00.Z", "2024-03-04T10:00:00+25:00",
        "2024-03-04T10:00:00+01:", "2024-03-04T10:00:00Z and more", "2024-03-04T10:00:00+1", "2024-03-04T10:00:00.٢Z",
        "2024-03-04T10:00:00+٠١", "9999999999999999999", "2024-99-99T99:99:99Z",
    ])
    func guessesNoDateInJSON(text: String) {
        #expect(throws: DecodingError.self) { try decodeEpisode(publishedAt: text) }
    }

    private func decodeEpisode(publishedAt: String) throws -> PodcastEpisode {
        let json = #"{"id": "e", "title": "E", "publishedAt": "\#(publishedAt)"}"#
        return try JSONDecoder().decode(PodcastEpisode.self, from: json.data)
    }

    @Test func anIDOutlivesEditsAndNewEpisodes() throws {
        var edited = Item(1, title: "Renamed")
        edited.media = "https://other.example.com/1.mp3"
        #expect(try parse(rss([Item(2), edited])).feed.episodes[1].id == parse(rss([Item(1)])).feed.episodes[0].id)
        #expect(
            try parse(rss([Item(1)], title: "Other")).feed.episodes[0].id != parse(rss([Item(1)])).feed.episodes[0].id)
    }
}
