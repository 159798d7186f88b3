import EpisodeKit
import Foundation
import Testing

@testable import EpisodeTestSupport

struct ShownValueTests {
    private func entry(_ content: String) throws -> PodcastEpisode {
        try #require(
            parse("<feed xmlns='http://www.w3.org/2005/Atom'><entry>\(content)</entry></feed>").feed.episodes.first)
    }

    @Test(
        arguments: [
            ("Reading <i>Tides</i> again", "Reading Tides again"), ("<P> Fog </P>", "Fog"),
            ("&lt;b&gt;Fog&lt;/b&gt;", "Fog"),
            ("Desk<br/>Crew", "Desk Crew"), ("Desk <br> Crew", "Desk Crew"), ("<b>Cut short", "Cut short"),
            ("See <a href=\"https://e.com\">us</a> <a href=\"htt", "See us <a href=\"htt"),
            ("Fog <br /> rain", "Fog rain"), ("Using <div>s well", nil), ("The <dialog> element", nil),
            ("Why <b> is not <strong>", nil), ("The <br> Tag", nil),
            ("Maybe<a> explained", nil),
            ("On <i> and </i>", nil), ("I <3 you > me", nil),
        ] as [(String, String?)])
    func titlesLoseFormattingButKeepTheirSubject(written: String, title: String?) throws {
        #expect(try episode("<title><![CDATA[\(written)]]></title>").title == (title ?? written))
    }

    @Test func anAtomTitleThatIsDeclaredPlainKeepsItsTags() throws {
        #expect(try entry("<title type='text'>&lt;i&gt;x&lt;/i&gt;</title>").title == "<i>x</i>")
    }

    @Test(arguments: [
        ("https://e.com/?a=1&amp;amp;b=2&amp;#038;c=3&amp;amp;amp;d", "https://e.com/?a=1&b=2&c=3&d"),
        ("https://e.com/a;b?p=2&amp;copy=1&amp;reg", "https://e.com/a;b?p=2&copy=1&reg"),
    ])
    func mendsAddressesThatWereEscapedTwice(written: String, address: String) throws {
        let episode = try episode("<guid>\(written)</guid><enclosure url='\(written)'/>")
        #expect(episode.enclosureURL == address.url)
        #expect(episode.guid == written.replacingOccurrences(of: "&amp;", with: "&"))
    }

    @Test(arguments: [
        "<author><email>a@e.com</email><name>Ann Lee</name></author>", "<dc:author>Ann Lee</dc:author>",
        "<itunes:author><itunes:name>Ann Lee</itunes:name><itunes:email>a@e.com</itunes:email></itunes:author>",
        "<dc:creator><p:Person xmlns:p='urn:p'><p:name>Ann Lee</p:name><p:mbox>a</p:mbox></p:Person></dc:creator>",
        "<author><firstName>Ann</firstName><lastName>Lee</lastName><id>7</id></author>",
        "<author>Ann <b>Lee</b></author>",
    ])
    func anAuthorGivesItsName(xml: String) throws { #expect(try episode(xml).author == "Ann Lee") }

    @Test(arguments: [
        (["04/03/2024", "25/02/2024"], "2024-03-04", 0), (["04/03/2024", "02/25/2024"], "2024-04-03", 0),
        (["04.03.2024", "02.25.2024"], "2024-04-03", 0), (["04-03-24", "12-02-24", "05-02-24"], "2024-03-04", 0),
        (["04/03/2024", "5 Mar 2024", "9 Mar 2024"], "2024-03-04", 0),
        (["04/03/2024", "03/03/2024"], "2024-04-03", 1),
    ])
    func readsAllNumericDatesOneWay(dates: [String], first: String, diagnosticCount: Int) throws {
        let parsed = try parse(rss(dates.map { "<item><pubDate>\($0)</pubDate></item>" }.joined()))
        #expect(parsed.feed.episodes[0].publishedAt == "\(first)T00:00:00Z".date)
        #expect(parsed.diagnostics.count == diagnosticCount)
    }

    @Test(arguments: [
        "<media:thumbnail url='https://secure.gravatar.com/avatar/0'/><media:content url='GOOD' medium='image'/>",
        "<media:content url='https://e.com/a.png'><media:category>author</media:category></media:content><googleplay:image href='GOOD'/>",
        "<itunes:image href='https://e.com/clip.MP4?x=1'/><googleplay:image href='GOOD'/>",
        "<podcast:image href='https://e.com/clip' type='video/mp4' width='900'/><podcast:image href='GOOD'/>",
        "<media:thumbnail url='https://e.com/w' width='1600' height='900'/><media:thumbnail url='GOOD' width='300' height='300'/>",
        "<media:thumbnail url='https://e.com/w' width='16' height='9'/><podcast:image href='GOOD' aspect-ratio='1/1'/>",
        "<media:thumbnail url='GOOD' width='1600' height='900'/>",
        "<enclosure url='https://e.com/a.mp3'/><enclosure url='GOOD' type='image/jpeg'/>",
        "<itunes:link rel='image' type='video/jpeg' href='GOOD'/>",
    ])
    func choosesArtwork(xml: String) throws {
        let good = "https://e.com/good"
        #expect(try episode(xml.replacingOccurrences(of: "GOOD", with: good)).iTunesImageURL == good.url)
    }

    @Test func aSampleIsNotTheEpisode() throws {
        let sample = "<media:content url='https://e.com/s.mp3' expression='sample' duration='30'/>"
        let other = "<media:content url='https://e.com/o.mp3' duration='60'/>"
        let chosen = try episode(
            sample + other + "<media:content url='https://e.com/d.mp3' isDefault='true' duration='61'/>")
        #expect(chosen.enclosureURL?.lastPathComponent == "d.mp3")
        #expect(chosen.duration == 61)
        #expect(try episode(sample + other).duration == 60)
        #expect(try episode(sample).duration == 30)
        #expect(try episode(sample + "<enclosure url='https://e.com/a.mp3'/>").duration == nil)
    }

    @Test func readsTheCornersOfAtom() throws {
        let episode = try entry(
            """
            <title mode='base64' type='text/html'>PGk+Rm9nPC9pPg==</title>
            <summary mode='base64'>Tm8g
            ZmVycnk=</summary>
            <link rel='http://www.iana.org/assignments/relation/enclosure' xml:base='https://e.com/m/' href='a.mp3'/>
            <link rel='payment' href='https://e.com/tip' title='Tip'/><content type='text/html' src='https://e.com/page'/>
            """)
        #expect([episode.title, episode.description] == ["Fog", "No ferry"])
        #expect(episode.enclosures.map(\.url) == ["https://e.com/m/a.mp3".url])
        #expect(episode.podcasting.funding.map(\.title) == ["Tip"])
        #expect(episode.link == "https://e.com/page".url)
        #expect(try entry("<content type='image/png'>iVBORw0KGgo=</content>").notes == nil)
    }

    @Test func anXHTMLBodyIsNotes() throws {
        let body = "<body xmlns='http://www.w3.org/1999/xhtml'><p>Fog</p></body>"
        #expect(try episode(body).contentEncoded == "<p>Fog</p>")
        #expect(try episode(body + "<content:encoded>Sun</content:encoded>").contentEncoded == "Sun")
    }

    @Test func commentedOutlinesAreNotSubscriptions() throws {
        let opml = """
            <opml><body><outline isComment="true" text="Old"><outline xmlUrl="https://e.com/a"/></outline>
            <outline text="Now"><outline isComment="TRUE" xmlUrl="https://e.com/b"/>
            <outline isComment="false" xmlUrl="https://e.com/c?a=1&amp;amp;b=2"/></outline></body></opml>
            """
        #expect(try FeedParser().parseOPML(opml.data).document.feeds.map(\.feedURL) == ["https://e.com/c?a=1&b=2".url])
    }
}
