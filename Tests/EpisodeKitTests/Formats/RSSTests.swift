import EpisodeKit
import Foundation
import Testing

@testable import EpisodeTestSupport

struct RSSTests {
    @Test func readsAChannel() throws {
        let feed = try parse(
            rss(
                """
                <link>https://example.com/</link><description> About &lt;b>it&lt;/b> </description><language>de</language>
                <copyright>Ours</copyright><itunes:subtitle>Short</itunes:subtitle><itunes:author>Studio</itunes:author>
                <itunes:owner><itunes:name>Desk</itunes:name><itunes:email>desk@example.com</itunes:email></itunes:owner>
                <itunes:category text="Arts"><itunes:category text="Food"/></itunes:category><category domain="d">Free</category>
                <itunes:keywords>a, b ,,c</itunes:keywords><itunes:explicit>Clean</itunes:explicit><itunes:type>Serial</itunes:type>
                <itunes:block>Yes</itunes:block><itunes:complete>yes</itunes:complete>
                <itunes:new-feed-url>https://new.example.com/</itunes:new-feed-url>
                <atom:link rel="self" href="https://example.com/rss"/><atom:link rel="next" href="?page=2"/>
                <atom:link rel="hub" href="https://hub.example.com/"/><pubDate>2024-01-01</pubDate><lastBuildDate>2024-01-02</lastBuildDate>
                <image><url>logo.png</url><title>Logo</title><width>88</width></image><ttl>60</ttl><generator>Tool</generator>
                <skipHours><hour>3</hour></skipHours><skipDays><day>Sunday</day></skipDays><cloud domain="example.com" port="80"/>
                <managingEditor>e@example.com</managingEditor><webMaster>w@example.com</webMaster><textInput><name>q</name></textInput>
                """)
        ).feed
        let expected = """
            {"id": "\(feed.id)", "format": "rss", "title": "Show", "link": "https://example.com/", "description": "About <b>it</b>",
            "language": "de", "copyright": "Ours", "subtitle": "Short", "author": "Studio", "owner": {"name": "Desk", "email": "desk@example.com"},
            "iTunesCategories": [{"name": "Arts", "subcategories": [{"name": "Food"}]}], "categories": [{"name": "Free", "domain": "d"}],
            "keywords": ["a", "b", "c"], "isExplicit": false, "showType": "serial", "isBlocked": true, "isFinished": true,
            "newFeedURL": "https://new.example.com/", "selfURL": "https://example.com/rss", "nextPageURL": "https://example.com/rss?page=2",
            "publishedAt": "2024-01-01T00:00:00Z", "updatedAt": "2024-01-02T00:00:00Z", "iTunesImageURL": "https://example.com/logo.png",
            "channel": {"hubURLs": ["https://hub.example.com/"], "image": {"url": "https://example.com/logo.png", "title": "Logo", "width": 88},
            "timeToLiveMinutes": 60, "generator": "Tool", "skipHours": [3], "skipDays": ["Sunday"], "cloud": {"domain": "example.com", "port": 80},
            "managingEditor": "e@example.com", "webMaster": "w@example.com", "textInput": {"name": "q"}}, "episodes": []}
            """
        #expect(try json(JSONEncoder().encode(feed)) == json(expected.data))
        // RSS requires the image to have a link.
        var written = feed
        written.channel.image?.link = feed.link
        #expect(try FeedParser().parse(EpisodeList(feeds: [feed]).data(as: .rss)).feed == written)
    }

    @Test func readsAnItem() throws {
        let read = try episode(
            """
            <title> One\n  &amp;amp; two </title><itunes:title>One</itunes:title><guid isPermaLink="false">g</guid>
            <link>https://example.com/1</link><pubDate>Mon, 04 Mar 2024 10:00:00 GMT</pubDate><description>a\r\nb</description>
            <content:encoded><![CDATA[<p>Long</p>]]></content:encoded><itunes:summary>Sum</itunes:summary><itunes:subtitle>Sub</itunes:subtitle>
            <author>a@example.com</author><itunes:duration> 88:17 </itunes:duration><itunes:image href="https://example.com/1.jpg"/>
            <enclosure url="https://example.com/1.mp3?a=1&amp;b=2" length="12" type="audio/mpeg"/><itunes:explicit>true</itunes:explicit>
            <itunes:season>2</itunes:season><itunes:episode>07</itunes:episode><itunes:episodeType>Bonus</itunes:episodeType>
            <comments>https://example.com/c</comments><source url="https://example.com/s">Source</source><itunes:order>3</itunes:order>
            """)
        var expected = PodcastEpisode(
            id: read.id, title: "One & two", guid: "g", publishedAt: "2024-03-04T10:00:00Z".date, duration: 5297,
            enclosureURL: "https://example.com/1.mp3?a=1&b=2".url, iTunesImageURL: "https://example.com/1.jpg".url)
        expected.iTunesTitle = "One"
        expected.isGUIDPermalink = false
        expected.link = "https://example.com/1".url
        expected.description = "a\nb"
        expected.contentEncoded = "<p>Long</p>"
        expected.iTunesSummary = "Sum"
        expected.subtitle = "Sub"
        expected.author = "a@example.com"
        expected.iTunesDuration = "88:17"
        expected.isExplicit = true
        expected.enclosureLength = 12
        expected.enclosureType = "audio/mpeg"
        expected.enclosures = [Enclosure(url: "https://example.com/1.mp3?a=1&b=2".url, length: 12, type: "audio/mpeg")]
        expected.season = 2
        expected.episodeNumber = 7
        expected.episodeType = .bonus
        expected.details.commentsURL = "https://example.com/c".url
        expected.details.order = 3
        expected.details.sourceTitle = "Source"
        expected.details.sourceURL = "https://example.com/s".url
        #expect(read == expected)
    }

    @Test(arguments: [
        (#"<enclosure url="http://e.com/a.pdf"/><enclosure url="http://e.com/b.mp3"/>"#, "b.mp3"),
        (
            #"<enclosure url="http://e.com/a.jpg"/><media:group><media:content url="http://e.com/b" type="video/mp4"/></media:group>"#,
            "b"
        ),
        (#"<media:content url="http://e.com/a.mp3"/><enclosure url="http://e.com/b" type="audio/mpeg"/>"#, "b"),
        (#"<enclosure url="http://e.com/a.pdf"/><enclosure url="http://e.com/b.zip"/>"#, "a.pdf"),
    ])
    func choosesThePlayableEnclosure(content: String, file: String) throws {
        #expect(try episode(content).enclosureURL?.lastPathComponent == file)
    }

    @Test func fallsBackToOtherVocabularies() throws {
        let read = try episode(
            """
            <dc:title>T</dc:title><dc:creator>C</dc:creator><dc:date>2024-03-04</dc:date><googleplay:description>D</googleplay:description>
            <googleplay:explicit>yes</googleplay:explicit><media:content url="http://e.com/a.mp3" duration="61"/>
            <media:thumbnail url="http://e.com/s.jpg" width="1" height="1"/><media:thumbnail url="http://e.com/l.jpg" width="9" height="9"/>
            """)
        #expect(
            [read.title, read.author, read.description, read.iTunesImageURL?.lastPathComponent] == [
                "T", "C", "D", "l.jpg",
            ])
        #expect(read.publishedAt == "2024-03-04T00:00:00Z".date)
        #expect(read.isExplicit == true)
        #expect(read.duration == 61)
        #expect(read.media.thumbnails.map(\.width) == [1, 9])
    }

    @Test func matchesElementsByNamespaceAndParent() throws {
        let read = try episode(
            """
            <x:title xmlns:x="urn:other">No</x:title><source><title>No</title></source><title>Yes</title>
            <itunes:author xmlns:itunes="urn:other">No</itunes:author>
            <i:duration xmlns:i="HTTPS://www.itunes.com/DTDs/Podcast-1.0.dtd/">5</i:duration>
            """)
        #expect(read.title == "Yes")
        #expect(read.author == nil)
        #expect(read.duration == 5)
    }

    @Test func readsRSS1() throws {
        let feed = try parse(
            """
            <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/">
            <channel><title>Old</title><items><rdf:Seq><rdf:li rdf:resource="urn:1"/></rdf:Seq></items></channel>
            <item rdf:about="urn:1"><title>One</title></item></rdf:RDF>
            """
        ).feed
        #expect(feed.title == "Old")
        #expect(feed.episodes.map(\.guid) == ["urn:1"])
    }

    @Test func anUnreadableValueCostsOnlyItself() throws {
        let parsed = try parse(
            rss("<item><title>A</title>\n<pubDate>soon</pubDate>\n<itunes:duration>long</itunes:duration></item>"))
        #expect(parsed.feed.episodes.map(\.title) == ["A"])
        #expect(parsed.feed.episodes[0].publishedAt == nil)
        #expect(parsed.feed.episodes[0].iTunesDuration == "long")
        #expect(parsed.diagnostics.map(\.line) == [2, 3])
        #expect(parsed.diagnostics.map(\.code) == [.unreadableValue, .unreadableValue])
    }

    @Test func theCallersBaseBeatsALinkThatComesLast() throws {
        let document = rss(#"<item><enclosure url="a.mp3"/></item><link>https://site.example.com/x/</link>"#).data
        #expect(
            try FeedParser().parse(document).feed.episodes[0].enclosureURL == "https://site.example.com/x/a.mp3".url)
        #expect(
            try FeedParser().parse(document, baseURL: "https://e.com/rss".url).feed.episodes[0].enclosureURL
                == "https://e.com/a.mp3".url)
    }

    @Test(arguments: [(0, false), (3, false), (5, true), (9, true)])
    func stopsAtTheEpisodeLimit(limit: Int, isComplete: Bool) throws {
        let parsed = try FeedParser(episodeLimit: limit).parse(rss(items(1...5)).data)
        #expect(try parsed.feed.episodes == Array(parse(rss(items(1...5))).feed.episodes.prefix(limit)))
        #expect(parsed.isComplete == isComplete)
    }

    @Test func keepsUnknownElementsOnRequest() throws {
        let document = rss(
            #"<x:ad xmlns:x="https://x.example.com/" at="5">Hi<x:slot/></x:ad><item><mood>calm</mood></item>"#)
        #expect(try parse(document).feed.unknownElements.isEmpty)
        let feed = try FeedParser(keepsUnknownElements: true).parse(document.data).feed
        let element = try #require(feed.unknownElements.first(named: "ad", in: "http://X.example.com"))
        #expect(element.text == "Hi")
        #expect(element.attributes == ["at": "5"])
        #expect(element.children.map(\.name) == ["slot"])
        #expect(feed.episodes[0].unknownElements.first(named: "mood")?.text == "calm")
        #expect(try roundTrip(feed) == feed)
    }

    /// The feed is far longer than the prefix that is tried first.
    @Test(arguments: [3, 2500, 3000])
    func aLimitGivesTheSameFromAFileAsFromMemory(limit: Int) throws {
        let scratch = Scratch()
        let document = rss(items(1...3000))
        let parser = FeedParser(episodeLimit: limit)
        let parsed = try parser.parse(contentsOf: scratch.write(document, to: "long.xml"))
        withExtendedLifetime(scratch) {}
        #expect(parsed.feed.episodes.map(\.title) == (1...limit).map { "Episode \($0)" })
        #expect(parsed.diagnostics == [])
        #expect(parsed.isComplete == (limit == 3000))
        #expect(try parser.parse(document.data) == parsed)
    }

    @Test func aCancelledTaskDoesNotStartParsing() async {
        let task = Task {
            withUnsafeCurrentTask { $0?.cancel() }
            return try parse(rss(items(1...2)))
        }
        await #expect(throws: CancellationError.self) { try await task.value }
    }
}
