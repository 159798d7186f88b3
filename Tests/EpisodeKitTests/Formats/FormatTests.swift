import EpisodeKit
import Foundation
import Testing

@testable import EpisodeTestSupport

struct FormatTests {
    @Test func readsAtomBehindALongComment() throws {
        let atom = try Data(contentsOf: Paths.sample("kitchen-physics.atom")).text.split(separator: "\n").dropFirst()
            .joined(separator: "\n")
        let feed = try parse("<?xml-stylesheet href=\"a.xsl\"?><!-- \("<rss> ".times(5000)) -->" + atom).feed
        #expect(feed.format == .atom)
        #expect(feed.author == "Back Burner Lab")
        #expect(feed.language == "en")
        let second = feed.episodes[1]
        #expect(second.title == "Measuring light with chocolate")
        #expect(second.link == "https://kitchen.example.com/episodes/11".url)
        #expect(second.enclosureLength == 13_400_000)
        #expect(second.publishedAt == "2024-02-10T08:30:00Z".date)
        #expect(second.notes?.plainText == "Take the turntable out, and find a ruler.")
    }

    @Test func readsYouTubesAtom() throws {
        let video = try parse(
            """
            <feed xmlns="http://www.w3.org/2005/Atom" xmlns:yt="http://www.youtube.com/xml/schemas/2015" xmlns:media="http://search.yahoo.com/mrss/">
            <entry><id>yt:video:v</id><yt:videoId>v</yt:videoId><title>T</title><media:group><media:description>D</media:description>
            <media:content url="https://e.com/v" type="application/x-shockwave-flash"/><media:thumbnail url="https://e.com/t.jpg"/></media:group></entry></feed>
            """
        ).feed.episodes[0]
        #expect(video.isVideo)
        #expect(video.enclosureURL == nil)
        #expect(video.description == "D")
        #expect(video.iTunesImageURL == "https://e.com/t.jpg".url)
    }

    @Test func readsAPlaylist() throws {
        let videos = try FeedParser().parse(contentsOf: Paths.sample("joinery-playlist.json")).feed.episodes
        #expect(videos[0].guid == "yt:video:example-001")
        #expect(videos[0].link == "https://www.youtube.com/watch?v=example-001".url)
        #expect(videos[0].iTunesImageURL?.lastPathComponent == "1.jpg")
        #expect(videos[0].details.youTubeVideoID == "example-001")
        #expect(videos.prefix(2).map(\.publishedAt) == ["2024-02-27T16:00:00Z".date, "2024-02-13T16:00:00Z".date])
    }

    @Test func skipsPrivateVideosAndJoinsPages() throws {
        func page(_ titles: [String], rest: String = "") throws -> ParsedFeed {
            let items = titles.map {
                #"{"snippet": {"title": "\#($0)", "resourceId": {"videoId": "\#($0.prefix(1))"}}}"#
            }
            return try parse(
                #"{"kind": "youtube#playlistItemListResponse", "items": [\#(items.joined(separator: ","))]\#(rest)}"#)
        }
        var first = try page(["A", "Private video", "Deleted video", "B"], rest: #", "nextPageToken": "T""#)
        #expect(first.feed.nextPageToken == "T")
        #expect(first.diagnostics.map(\.code) == [.skippedItem, .skippedItem])
        first.feed.append(page: try page(["B", "C"]).feed)
        #expect(first.feed.episodes.map(\.title) == ["A", "B", "C"])
        #expect(first.feed.nextPageToken == nil)
    }

    @Test func keepsTheAPIKeyOutOfSight() async throws {
        let error = await failure(FeedError.self) {
            try parse(#"{"error": {"code": 403, "message": "Consumer 'api_key:SECRET' is suspended"}}"#)
        }
        #expect(error?.code == .serviceError)
        #expect(error?.reason.contains("suspended") == true)
        #expect(error?.reason.contains("SECRET") == false)
        let request = try #require(YouTube.playlistRequest(playlistID: "a&b", apiKey: "SECRET", pageToken: "T"))
        var dumped = "\(request)"
        dump(request, to: &dumped)
        #expect(!dumped.contains("SECRET"))
        #expect(request.headers.values.contains("SECRET"))
        #expect(request.url.query?.hasSuffix("a%26b&pageToken=T") == true)
    }

    @Test func readsJSONFeed() throws {
        let feed = try FeedParser().parse(contentsOf: Paths.sample("night-sky-notes.json")).feed
        #expect(feed.format == .jsonFeed)
        #expect(feed.author == "Rooftop Observatory")
        #expect(feed.episodes.map(\.duration) == [612, 574, 655])
        #expect(feed.episodes[0].enclosureLength == 9_800_000)
        #expect(feed.episodes[1].publishedAt == "2024-02-01T18:00:00Z".date)
    }

    @Test func aBadJSONValueCostsOnlyItself() throws {
        let parsed = try parse(
            #"{"version": "https://jsonfeed.org/version/1", "author": {"name": "A"}, "items": [7, {"id": 1, "title": "\ud83c\udfa7", "date_published": "x", "tags": 5},]}"#
        )
        #expect(parsed.feed.author == "A")
        #expect(parsed.feed.episodes.map { [$0.guid, $0.title] } == [["1", "🎧"]])
        #expect(parsed.diagnostics.map(\.code) == [.skippedItem, .unreadableValue])
    }

    @Test func jsonDropsTheCharactersThatXMLCannotHold() throws {
        #expect(try parse("{\"version\": \"jsonfeed.org\", \"title\": \"a\u{FFFE}\u{1}\\uFFFF！\"}").feed.title == "a！")
    }

    @Test func readsAndWritesOPML() throws {
        let parsed = try FeedParser().parseOPML(
            """
            <opml><head><title>Mine</title></head><body><outline text="News & views"><outline text="Deep">
            <outline title="A" XMLURL="http://e.com/a?x=1&y=2"/></outline></outline><outline text="B" xmlUrl="feed://e.com/b"/></body></opml>
            """.data)
        #expect(parsed.document.outlines.map(\.title) == ["News & views", "B"])
        #expect(parsed.diagnostics.count == 2)
        #expect(parsed.document.feeds.map(\.feedURL) == ["http://e.com/a?x=1&y=2".url, "http://e.com/b".url])
        #expect(try FeedParser().parseOPML(parsed.document.data()).document == parsed.document)
    }

    @Test func aChaptersFileThatIsCutShortKeepsItsCompleteChapters() throws {
        let file = try FeedParser().parseChapters(
            """
            {"chapters": [
            {"startTime": 0, "title": "Start", "toc": false, "location": {"name": "Quay", "geo": "geo:1,2"}},
            {"title": "No time"},
            {"startTime": 750, "title": "Fer
            """.data)
        #expect(file.chapters.map(\.title) == ["Start"])
        #expect(file.chapters.map(\.isHidden) == [true])
        #expect(file.chapters.map(\.location?.geo) == ["geo:1,2"])
        #expect(file.diagnostics.map(\.code) == [.skippedItem, .cutShort])
        #expect(file.diagnostics.map(\.line) == [3, 4])
        #expect(!file.isComplete)
    }

    @Test func chaptersAreOneTypeFromThreeSources() throws {
        let expected = [Chapter(startTime: 0, title: "Start"), Chapter(startTime: 750, title: "Ferry")]
        let inline =
            #"<psc:chapters><psc:chapter start="0" title="Start"/><psc:chapter start="00:12:30.000" title="Ferry"/></psc:chapters>"#
        let file = try FeedParser().parseChapters(
            #"{"chapters": [{"startTime": 750, "title": "Ferry"}, {"title": "?"}, {"startTime": 0, "title": "Start"}]}"#
                .data)
        #expect(try episode(inline).chapters == expected)
        #expect(file.chapters == expected)
        #expect(file.diagnostics.count == 1)
        #expect(ShowNotes(html: "<p>Hi</p><ul><li>(0:00) – Start<li>Ferry [12:30]</ul>").chapters == expected)
        #expect(ShowNotes(html: "7:30 pm doors\n8:00 pm show\n12:30 alone").chapters.isEmpty)
    }
}
