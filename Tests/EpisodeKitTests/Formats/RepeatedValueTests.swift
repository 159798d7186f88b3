import EpisodeKit
import Foundation
import Testing

@testable import EpisodeTestSupport

/// What a feed says once must not be copied without bound into each episode.
struct RepeatedValueTests {
    private static let long = "https://e.com/" + "a".times(2048) + "/"
    private static let item = "<item><enclosure url='a.mp3'/><link>https://e.com/1</link></item>"

    static let aLongBaseResolvesNothingCases = [
        "<rss xml:base='\(long)'><channel>\(item)</channel></rss>",
        "<rss><channel xml:base='\(long)'>\(item)</channel></rss>",
        rss("<link>\(long)</link>\(item)"),
        rss("\(item)<atom:link rel='self' href='\(long)'/>"),
        """
        {"version": "https://jsonfeed.org/version/1.1", "feed_url": "\(long)",
         "items": [{"url": "https://e.com/1", "attachments": [{"url": "a.mp3"}]}]}
        """,
    ]

    @Test(arguments: aLongBaseResolvesNothingCases)
    func aLongBaseResolvesNothing(document: String) throws {
        let parsed = try parse(document)
        #expect(parsed.feed.episodes.map(\.enclosureURL) == [nil])
        #expect(parsed.feed.episodes.map(\.link) == ["https://e.com/1".url])
        #expect(parsed.diagnostics.contains { $0.message.contains("2048") })
    }

    @Test func aLongLinkIsNoBaseForNotes() {
        #expect(ShowNotes(html: "<a href='b'>c</a>", baseURL: URL(string: Self.long)).safeHTML == "c")
    }

    @Test func boundsTheShowsTitleAndImage() throws {
        let head = "<title>\("冬".times(400))</title><image><url>\(Self.long)</url></image>"
        let parsed = try parse(
            "<rss><channel>\(head)<item><enclosure url='https://e.com/a.mp3'/></item></channel></rss>")
        for format in [ExportFormat.csv, .m3u] {
            let text = try EpisodeList(feeds: [parsed.feed]).data(as: format).text
            #expect(text.filter { $0 == "冬" }.count == 341)
        }
        #expect(parsed.feed.iTunesImageURL == nil)
        #expect(parsed.diagnostics.map(\.code) == [.unreadableValue])
    }

    @Test func dropsALongNamespace() throws {
        let document = "<rss xmlns:x='\(Self.long)'><channel><item><x:a/></item></channel></rss>"
        let parsed = try FeedParser(keepsUnknownElements: true).parse(document.data)
        #expect(parsed.feed.episodes[0].unknownElements.map(\.namespace) == [nil])
        #expect(parsed.diagnostics.map(\.code) == [.unreadableValue, .undeclaredPrefix])
    }
}
