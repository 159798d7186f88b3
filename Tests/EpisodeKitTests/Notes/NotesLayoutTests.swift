import EpisodeKit
import Foundation
import Testing

@testable import EpisodeTestSupport

struct NotesLayoutTests {
    private func links(in notes: ShowNotes?) -> [String] {
        (notes?.safeHTML ?? "").components(separatedBy: "<a href=\"").dropFirst().map {
            String($0.prefix { $0 != "\"" })
        }
    }

    private func words(in text: String) -> [Substring] { text.split { $0.isWhitespace || $0 == "•" } }

    private func entry(_ content: String, attributes: String = "") throws -> PodcastEpisode {
        let feed = "<feed xmlns='http://www.w3.org/2005/Atom' \(attributes)><entry>\(content)</entry></feed>"
        return try #require(parse(feed).feed.episodes.first)
    }

    @Test(
        arguments: [
            ("See https://e.com/a?b=1&c=2.", ["https://e.com/a?b=1&amp;c=2"]),
            ("(https://e.com/a), [HTTP://e.com/b]!", ["https://e.com/a", "HTTP://e.com/b"]),
            ("https://e.com/a,https://e.com/b's...", ["https://e.com/a", "https://e.com/b"]),
            ("(see https://e.com/wiki/Pilot_(boat))", ["https://e.com/wiki/Pilot_(boat)"]),
            (
                "“www.e.com/a”, 'https://e.com/b' or <https://e.com/c>…",
                ["http://www.e.com/a", "https://e.com/b", "https://e.com/c"]
            ),
            ("詳細はhttps://e.com/aへ。https://e.com/東京。", ["https://e.com/a", "https://e.com/%E6%9D%B1%E4%BA%AC"]),
            ("<p>https://e.com/a&nbsp;b<br>https://e.com/c🎧</p>", ["https://e.com/a", "https://e.com/c"]),
            ("<a href='https://e.com/a'>https://e.com/b</a>", ["https://e.com/a"]),
            ("<a href='https://e.com/?a=1&amp;amp;b=2'>x</a>", ["https://e.com/?a=1&amp;b=2"]),
            (#"https://e.com/a"onclick="x()"#, ["https://e.com/a"]),
            ("awww.that me@www.e.com www.e https:// http://. javascript:x()", []),
        ] as [(String, [String])])
    func linksBareAddresses(text: String, expected: [String]) {
        #expect(links(in: ShowNotes(html: text)) == expected)
    }

    @Test(arguments: [
        ("One\ntwo\n\nThree\n<br>Footer", "One\ntwo\n\nThree\nFooter"),
        ("<p>One\nTwo\nThree", "One\nTwo\nThree"),
        ("One\nTwo<p>Footer</p><p>More</p>", "One\nTwo\n\nFooter\n\nMore"),
        ("<p>Topics\n00:00 Start\n05:00 End</p>", "Topics\n00:00 Start\n05:00 End"),
        ("<p>We talked with\nAnna about\nNorway.</p>", "We talked with Anna about Norway."),
        ("This was\nwrapped.<br>\nSo was\nThis one.<br>\nEnd", "This was wrapped.\nSo was This one.\nEnd"),
        ("<div>\n  <b>One</b>\n\n  with\n  <b>Two</b>\n</div>", "One with Two"),
        ("a</br>b</BR>c<br></br>d", "a\nb\nc\nd"),
        ("&lt;p&gt;Fog &amp;amp; rain&lt;/p&gt;&lt;p&gt;Sun&lt;/p&gt;", "Fog & rain\n\nSun"),
        ("<p>&lt;p&gt;Fog&lt;/p&gt;&lt;p&gt;Sun&lt;/p&gt;</p>", "Fog\n\nSun"),
        ("&lt;p&gt;Fog&lt;/p&gt;<p>Footer</p>", "Fog\n\nFooter"), ("a</br >b</br/>c", "a\nb\nc"),
        ("<p>It&amp;#8217;s Tom &amp;amp; Jerry</p>", "It’s Tom & Jerry"),
        ("On the <video> element", "On the <video> element"),
        ("<p>Write &amp;amp; for it</p>", "Write &amp; for it"),
        ("Fog&lt;br /&gt;Sun", "Fog\nSun"),
        ("Use the &lt;br&gt; tag, or &lt;b&gt; and &lt;/b&gt;.", "Use the <br> tag, or <b> and </b>."),
        ("Put <title> in the head", "Put <title> in the head"),
        ("We don\u{92}t \u{93}sail\u{94} &#150; weâ\u{80}\u{99}ll see", "We don’t “sail” – we’ll see"),
    ])
    func laysOutLinesAsTheyWereMeant(notes: String, text: String) {
        #expect(ShowNotes(html: notes).plainText == text)
        #expect(ShowNotes(html: "<div>\(ShowNotes(html: notes).safeHTML)</div>").plainText == text)
        #expect(words(in: ShowNotes(html: notes).words) == words(in: text))
    }

    @Test(arguments: [
        "<p title='a > b'>One</p><!-- <p>no</p> --><SCRIPT>no('</p>')</SCRIPT>t<b>w</b>o<svg/> caf&eacute;&nbsp;<3",
        "<table><tr><td>a</td><td>b</td></tr></table><ul><li>c<li>d</ul><iframe src=x>no</iframe><img alt=\"no\">",
    ])
    func searchedWordsAreThoseThatAreShown(html: String) {
        #expect(words(in: ShowNotes(html: html).words) == words(in: ShowNotes(html: html).plainText))
    }

    @Test(arguments: [
        ("<summary type='text'>Use &lt;b&gt;x&lt;/b&gt; &amp;amp; y</summary>", "Use <b>x</b> &amp; y"),
        ("<content type='text/plain'>A &lt;p&gt;\nB</content>", "A <p>\nB"),
        ("<summary>Why &lt;b&gt; is bold</summary>", "Why <b> is bold"),
        ("<summary>&lt;p&gt;Undeclared HTML&lt;/p&gt;</summary>", "Undeclared HTML"),
        (
            "<summary type='text'>&lt;p&gt;</summary><content type='html'>&lt;p&gt;A good deal longer&lt;/p&gt;</content>",
            "A good deal longer"
        ),
    ])
    func textThatAtomDeclaresPlainStaysPlain(content: String, text: String) throws {
        let episode = try entry(content)
        #expect(episode.notes?.plainText == text)
        #expect(try roundTrip(episode).notes?.plainText == text)
        let rss = try EpisodeList(feeds: [PodcastFeed(title: "F", episodes: [episode])]).data(as: .rss)
        #expect(try FeedParser().parse(rss).feed.episodes[0].notes?.plainText == text)
    }

    @Test func jsonFeedTextStaysPlain() throws {
        let feed = try parse(
            """
            {"version": "https://jsonfeed.org/version/1.1", "title": "F", "description": "On <b>tags</b>",
             "items": [{"id": "1", "content_text": "<script>x()</script>"}]}
            """
        ).feed
        #expect(feed.notes?.plainText == "On <b>tags</b>")
        #expect(feed.episodes[0].contentEncoded == "<script>x()</script>")
        #expect(feed.episodes[0].notes?.safeHTML == "&lt;script&gt;x()&lt;/script&gt;")
    }

    @Test(arguments: [
        ("<content type='html'>&lt;a href='m'&gt;x&lt;/a&gt;</content>", "https://e.com/show/m"),
        ("<summary type='html' xml:base='sub/'>&lt;a href='m'&gt;x&lt;/a&gt;</summary>", "https://e.com/show/sub/m"),
        (
            "<content type='xhtml'><div xmlns='http://www.w3.org/1999/xhtml' xml:base='/d/'><a href='m'>x</a></div></content>",
            "https://e.com/d/m"
        ),
    ])
    func resolvesLinksAgainstTheBaseInForce(content: String, link: String) throws {
        let episode = try entry(
            "<link href='https://other.example/'/>" + content, attributes: "xml:base='https://e.com/show/'")
        #expect(links(in: episode.notes) == [link])
    }
}
