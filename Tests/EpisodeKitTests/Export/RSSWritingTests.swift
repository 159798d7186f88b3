import EpisodeKit
import Foundation
import Testing

@testable import EpisodeTestSupport

struct RSSWritingTests {
    private static let item = """
        <guid>g</guid><enclosure url="https://e.com/a.mp3" length="5" type="audio/mpeg"/>
        <enclosure url="https://e.com/a.ogg" length="7" type="audio/ogg"/><itunes:duration>1:01</itunes:duration>
        """

    private func written(_ xml: String = item, after edit: (inout PodcastEpisode) -> Void = { _ in }) throws
        -> PodcastEpisode
    {
        var episode = try episode(xml)
        edit(&episode)
        let rss = try EpisodeList(feeds: [PodcastFeed(title: "F", episodes: [episode])]).data(as: .rss)
        return try FeedParser().parse(rss).feed.episodes[0]
    }

    private func files(of episode: PodcastEpisode) -> [String] {
        episode.enclosures.map { "\($0.url.lastPathComponent) \($0.length ?? 0) \($0.type ?? "")" }
    }

    @Test func anEditOfTheMediaShows() throws {
        let ogg = "a.ogg 7 audio/ogg"
        #expect(try files(of: written { $0.enclosureURL = "https://e.com/b.mp3".url }) == ["b.mp3 5 audio/mpeg", ogg])
        #expect(try files(of: written { $0.enclosureURL = "https://e.com/b.m4a".url }) == ["b.m4a 5 audio/x-m4a", ogg])
        #expect(try files(of: written { $0.enclosureURL = $0.enclosures[1].url }) == [ogg, "a.mp3 5 audio/mpeg"])
        #expect(try files(of: written { $0.enclosureLength = 9 }) == ["a.mp3 9 audio/mpeg", ogg])
        #expect(
            try files(of: written { $0.enclosures[0].url = "https://e.com/c.mp3".url }) == ["c.mp3 5 audio/mpeg", ogg])
        #expect(try written { $0.enclosureURL = nil }.enclosureURL == nil)
    }

    @Test func anEditOfTheLengthShows() throws {
        #expect(try written().iTunesDuration == "1:01")
        #expect(try written { $0.duration = 90 }.duration == 90)
        #expect(try written { $0.iTunesDuration = "2:00" }.duration == 120)
        #expect(try written { $0.duration = nil }.duration == nil)
        let media = "<media:content url='https://e.com/m.mp3' duration='30'/>"
        #expect(try written(media) { $0.duration = 45 }.duration == 45)
        #expect(try written(media) { $0.duration = nil }.duration == nil)
    }

    @Test func hasWhatRSSRequires() throws {
        #expect(try files(of: written("<media:content url='https://e.com/m.m4v'/>")) == ["m.m4v 0 video/x-m4v"])
        #expect(try files(of: written("<enclosure url='https://e.com/play?id=1'/>")) == ["play 0 audio/mpeg"])
        #expect(try written().isGUIDPermalink == false)
        #expect(try written("<guid>https://e.com/1</guid>").isGUIDPermalink == true)

        let feeds = try ["A", "B"].map { try parse(rss(items([1]), title: $0)).feed }
        let data = try EpisodeList(feeds: feeds).data(as: .rss, options: ExportOptions(title: "Both"))
        let feed = try FeedParser().parse(data).feed
        #expect(feed.title == "Both")
        #expect(feed.link == "https://media.example.com/".url)
    }

    @Test(
        arguments: [
            ("a.mp3", "text/html", true), ("play", nil, true), ("play", "application/octet-stream", true),
            ("a.jpg", nil, false), ("a", "image/png", false), ("a.pdf", nil, false), ("a", "application/pdf", false),
        ] as [(String, String?, Bool)])
    func aPlaylistHasOnlyWhatCanBePlayed(name: String, type: String?, isListed: Bool) throws {
        var episode = PodcastEpisode(title: "E", enclosureURL: "https://e.com/\(name)".url)
        episode.enclosureType = type
        let playlist = try EpisodeList(feeds: [PodcastFeed(title: "F", episodes: [episode])]).data(as: .m3u)
        #expect(playlist.text.contains("e.com") == isListed)
    }
}
