import EpisodeKit
import Foundation
import Testing

@testable import EpisodeTestSupport

struct RepairTests {
    /// The fault is on line 2, and the item after it must come through untouched.
    private func repaired(_ content: String, expecting code: FeedDiagnostic.Code) throws -> PodcastEpisode {
        let parsed = try parse(rss("\n<item>\(content)</item>\n<item><title>a &lt; b &amp; c</title></item>"))
        #expect(parsed.isComplete)
        #expect(parsed.feed.episodes.dropFirst().map(\.title) == ["a < b & c"])
        let codesOnLine2 = parsed.diagnostics.filter { $0.line == 2 }.map(\.code)
        #expect(codesOnLine2.contains(code), "\(parsed.diagnostics)")
        return parsed.feed.episodes[0]
    }

    @Test(
        arguments: [
            ("Q & A, R&D", "Q & A, R&D", .unescapedCharacter), ("1 < 2 <3", "1 < 2 <3", .unescapedCharacter),
            ("a ]]> b", "a ]]> b", .unescapedCharacter), ("caf&eacute;&hellip;", "café…", .undefinedEntity),
            ("&nosuch;", "&nosuch;", .undefinedEntity), ("a\u{3}b\u{FFFE}", "ab", .invalidCharacter),
            ("<![CDATA[a\u{B}b]]>", "ab", .invalidCharacter), ("a&#0;&#x1B;b", "ab", .invalidCharacter),
            ("&#55356;&#57255;", "🎧", .invalidCharacter), ("&#99999999999;", "\u{FFFD}", .invalidCharacter),
            ("One<br>two<p>three", "One<br>two<p>three", .unbalancedTag),
            ("<b><i>x</b></i>", "<b><i>x</b></i>", .unbalancedTag),
            ("<![cdata[x]]>", "x", .malformedTag),
        ] as [(String, String, FeedDiagnostic.Code)])
    func repairsText(written: String, meant: String, code: FeedDiagnostic.Code) throws {
        let episode = try repaired("<description>\(written)</description><guid>g</guid>", expecting: code)
        #expect(episode.description == meant)
        #expect(episode.guid == "g")
    }

    @Test(arguments: [
        "<enclosure url=http://e.com/a.mp3 length=5/>", #"<enclosure url="http://e.com/a.mp3"length="5"/>"#,
        #"<enclosure url="http://e.com/a.mp3" url="x" length="5"/>"#,
        #"<enclosure url="http://e.com/a.mp3 length="5"/>"#,
        "<enclosure url=“http://e.com/a.mp3” length=“5”/>", #"<enclosure url="http://e.com/a.mp3" hidden length="5"/>"#,
        #"<enclosure title="a "b" c" url="http://e.com/a.mp3", length="5" / >"#,
    ])
    func repairsAttributes(tag: String) throws {
        let episode = try repaired(tag + "<guid>g</guid>", expecting: .malformedTag)
        #expect(episode.enclosureURL == "http://e.com/a.mp3".url)
        #expect(episode.enclosureLength == 5)
        #expect(episode.guid == "g")
    }

    @Test func keepsABareAmpersandInAnAddress() throws {
        #expect(
            try repaired(#"<enclosure url="http://e.com/?a=1&b=2&copy=3"/>"#, expecting: .unescapedCharacter)
                .enclosureURL?.query == "a=1&b=2&copy=3")
    }

    @Test(arguments: [#"<enclosure url="http://e.com/a.mp3">"#, "</stray>"])
    func anUnbalancedTagSwallowsNoSibling(tag: String) throws {
        #expect(try repaired(tag + "<guid>g</guid>", expecting: .unbalancedTag).guid == "g")
    }

    @Test func anUnclosedItemEndsAtTheNext() throws {
        #expect(
            try parse(rss("<item><title>1</title><item><title>2</title></item>")).feed.episodes.map(\.title) == [
                "1", "2",
            ])
    }

    @Test func saysWhenACDATASectionSwallowsAnItem() throws {
        let parsed = try parse(rss("<item><title><![CDATA[1</title></item><item><title><![CDATA[2]]></title></item>"))
        #expect(parsed.diagnostics.map(\.code) == [.ambiguousValue])
    }

    @Test func skipsJunkAroundJSON() throws {
        let feed = try Data(contentsOf: Paths.sample("night-sky-notes.json")).text
        #expect(try parse("<b>Warning</b>\n```json\n\(feed)```").feed == parse(feed).feed)
    }

    @Test(arguments: ["", " and a longer tail"])
    func readsWindowsNumbersInATitle(tail: String) throws {
        #expect(try episode("<title>It&#146;s £5\u{85}\(tail)</title>").title == "It’s £5…" + tail)
    }

    @Test func keepsWellFormedRawHTML() throws {
        let html = #"<p>a &amp; <a href="/x">b</a><br/></p>"#
        #expect(try episode("<description>\(html)</description>").description == html)
    }

    @Test func knowsUndeclaredPrefixes() throws {
        let parsed = try parse("<rss><channel><item><itunes:duration>5</itunes:duration></item></channel></rss>")
        #expect(parsed.feed.episodes[0].duration == 5)
        #expect(parsed.diagnostics.map(\.code) == [.undeclaredPrefix])
    }

    @Test(arguments: [
        ("\n\n<?xml version=\"1.0\"?>", ""), ("<br /><b>Warning</b>: oops\n", ""), ("", "\n<script>a<b</script>"),
        ("", "\0\0"),
    ])
    func skipsJunk(before: String, after: String) throws {
        let parsed = try parse(before + rss(items(1...2)) + after)
        #expect(try parsed.feed == parse(rss(items(1...2))).feed)
        #expect(parsed.isComplete)
        #expect(parsed.diagnostics.map(\.code) == [.junk])
    }

    @Test(arguments: ["\n", "\r\n", "\r"])
    func countsLinesWhateverEndsThem(ending: String) throws {
        #expect(try parse(rss("\(ending)<![CDATA[\(ending)]]>\(ending)<link>&</link>")).diagnostics.first?.line == 4)
    }

    @Test func capsDiagnosticsAndCountsTheRest() throws {
        let parsed = try parse(rss("<description>\("& ".times(250))</description>"))
        #expect(parsed.diagnostics.count == 100)
        #expect(parsed.omittedDiagnosticCount == 150)
    }

    @Test(arguments: ["harbour-lights.xml", "kitchen-physics.atom", "night-sky-notes.json", "joinery-playlist.json"])
    func everyPrefixGivesAPrefixOfTheEpisodesOrAnError(name: String) throws {
        let data = try Data(contentsOf: Paths.sample(name)).dropLast()
        let whole = try FeedParser().parse(data).feed.episodes
        var most = 0
        for length in 0..<data.count {
            do {
                let parsed = try FeedParser().parse(data.prefix(length))
                let episodes = parsed.feed.episodes
                try #require(!parsed.isComplete, "at \(length)")
                try #require(episodes.count >= most, "at \(length)")
                try #require(episodes == Array(whole.prefix(episodes.count)), "at \(length)")
                most = episodes.count
            } catch is FeedError {
                try #require(most == 0, "at \(length)")
            }
        }
        #expect(most == whole.count)
    }

    @Test(arguments: 0..<4)
    func libxml2AcceptsWhateverIsRepaired(seed: Int) throws {
        var dice = Dice(seed: seed)
        let samples = try ["harbour-lights.xml", "the-salt-road.xml", "kitchen-physics.atom"].map {
            try Data(contentsOf: Paths.sample($0))
        }
        let damage = [
            "&", "<", ">", "\"", "'", "\r", "\r\n", "\t", "\u{1}", "\u{FFFF}", "\u{FEFF}", "é", "]]>", "]", "<![CDATA[",
            "<!--", "-->", "&amp;", "&#13;", "&#10;", "&nbsp;", "&#xD800;", "<br>", "</item>", "<item>", "</p>",
            " xmlns:a=\"b\"", " ", " a='&lt;\t\r\n'", " A = \"\"", " é=\"1\"", " a:url=\"c\"", " xml:base=\"d/\"",
        ]
        var readCount = 0
        for attempt in 0..<150 {
            var data = dice.pick(samples)
            for _ in 0..<dice.roll(1...8) {
                let start = dice.roll(0...data.count - 4)
                data.replaceSubrange(start..<start + dice.pick([0, 0, 1, 3]), with: dice.pick(damage).utf8)
            }
            do {
                let messages = try FeedParser().parse(data).diagnostics.map(\.message)
                #expect(messages.filter { $0.contains("beyond repair") } == [], "attempt \(attempt)")
                readCount += 1
            } catch let error as FeedError {
                #expect(!error.reason.contains("could not be matched up"), "attempt \(attempt)")
            }
        }
        // Damage to the root or to an early comment may leave no feed.
        #expect(readCount > 130)
    }

    /// Text is written in every way that XML allows, and must come back as it was, with nothing to report.
    @Test(arguments: 0..<4)
    func neverChangesWhatAValidDocumentMeans(seed: Int) throws {
        var dice = Dice(seed: seed)
        let pieces = [
            "a", "word and word", "<", ">", "&", "\"", "'", "]", "]]", "é", "冬", "🎧", "\u{FFFD}", "&amp;", "<br>",
            "-->", "\n", "\t",
        ]
        func escaped(_ text: String) -> String {
            text.unicodeScalars.map { scalar in
                let numeric = dice.pick(["&#\(scalar.value);", "&#x\(String(scalar.value, radix: 16));"])
                let named: String? = ["<": "&lt;", ">": "&gt;", "&": "&amp;", "\"": "&quot;", "'": "&apos;"][scalar]
                return scalar.value < 0x20 || dice.oneIn(6) ? numeric : named ?? String(scalar)
            }.joined()
        }
        for _ in 0..<150 {
            let parts = (0..<4).map { _ in "x" + dice.text(from: pieces, upTo: 12) + "x" }
            let written = parts.map { part in
                let body = dice.oneIn(3) && !part.contains("]]>") ? "<![CDATA[\(part)]]>" : escaped(part)
                return body + dice.pick(["", "<!-- <item> & -->", "<?pi <a> ?>"])
            }
            let quote = dice.pick(["\"", "'"])
            let document = rss(
                "<item><description >\(written.joined())</description\n><x a = \(quote)\(escaped(parts[0]))\(quote) /></item>"
            )
            let parsed = try FeedParser(keepsUnknownElements: true).parse(document.data)
            #expect(parsed.diagnostics == [], "\(document)")
            #expect(parsed.feed.episodes[0].description == parts.joined())
            #expect(parsed.feed.episodes[0].unknownElements[0].attributes == ["a": parts[0]])
        }
    }
}
