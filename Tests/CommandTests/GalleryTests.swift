import Foundation
import Testing

@testable import EpisodeTestSupport

@Suite(.serialized, .enabled(if: Browser.program != nil, "Chromium is not installed."))
struct GalleryTests {
    let shell = Shell()
    let server = Server()

    private func open(_ document: String, options: String = "", width: Int = 1200, isDark: Bool = false) async throws
        -> Browser
    {
        try shell.folder.write(document, to: "feed.xml")
        try #require(await shell("episodes export --format html feed.xml \(options)").status == 0)
        return try await Browser(opening: shell.folder["gallery/index.html"], width: width, isDark: isDark)
    }

    @Test func isUsedByKeyboardFromFilterToChapter() async throws {
        var item = Item(1, title: "Café talk", extra: "<description>Hello\n0:00 Start\n0:08 End</description>")
        item.media = server.serveSilence("/a.wav", seconds: 10).absoluteString
        let browser = try await open(rss([Item(2), item]))
        try await browser.press("/")
        try await browser.type("CAFE")
        #expect(
            try await browser.evaluate("all('.name').map((name) => name.textContent) + ' ' + $('#count').textContent")
                == "Café talk 1 of 2 episodes")
        try await browser.press("ArrowDown")
        try await browser.press("Enter")
        try await browser.wait(until: "$('.notes')?.textContent.startsWith('Hello')")
        try await browser.evaluate("all('.chapters button')[1].click()")
        try await browser.wait(until: "$('audio').played.length")
        #expect(
            try await browser.evaluate(
                "$('audio').currentTime >= 8 && $('audio').played.end($('audio').played.length - 1) >= 8") == "true")
        try await browser.press("Escape")
        #expect(try await browser.evaluate("[$('#detail').hidden, document.activeElement.className]") == "true,episode")
        #expect(browser.exceptions == [])
    }

    @Test(arguments: [1200, 360])
    func arrangesDownloadedArtworkByItsRealSize(width: Int) async throws {
        let images = [
            server.serve("/tall", .init(body: try Paths.image("tall.png"))),
            server.serve("/wide", .init(body: try Paths.image())), server.url("/none"),
        ]
        let episodes = (0..<12).map {
            Item($0, title: "Long words ".times(9), extra: "<itunes:image href='\(images[$0 % 3])'/>")
        }
        let browser = try await open(rss(episodes), options: "--download-artwork", width: width, isDark: true)
        try await browser.evaluate("$('#view-masonry').click()")
        try await browser.wait(until: "$('.episode img').naturalWidth == 27")
        let ratios = "all('.episode .art').slice(0, 3).map((art) => (art.offsetWidth / art.offsetHeight).toFixed(1))"
        #expect(try await browser.evaluate(ratios) == "0.6,1.8,1.0")
        #expect(server.requests.count == 3)
        let overlaps = """
            all('.episode').map((card) => card.getBoundingClientRect()).flatMap((a, _, boxes) =>
                boxes.filter((b) => a != b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)).length
            """
        #expect(
            try await browser.evaluate("[\(overlaps), $('html').scrollWidth <= innerWidth, $('html').dataset.theme]")
                == "0,true,dark")
    }

    @Test(arguments: [1200, 390])
    func severalShowsHaveAnIndexLinksAndBack(width: Int) async throws {
        try shell.folder.write(rss(items(1...200), title: "Second"), to: "second.xml")
        let options = "second.xml --title 'All that I have meant to listen to this winter, and never did'"
        let browser = try await open(rss(items(1...2), title: "First"), options: options, width: width)
        #expect(try await browser.evaluate(Browser.names) == "First,Second")
        for key in ["/", "ArrowDown", "ArrowDown", "Enter"] { try await browser.press(key) }
        try await browser.wait(until: "$('section h2')?.textContent == 'Second'")
        #expect(try await browser.evaluate(Browser.isClipped) == "false")

        try await browser.wait(until: "(scrollTo(0, 5000), scrollY == 5000)")
        try await browser.evaluate("all('.episode')[70].click()")
        try await browser.wait(until: "$('#detail-title')?.textContent == 'Episode 71'")
        let link = try await browser.evaluate("location.href")
        try await browser.evaluate("$('#tabs a').click()")
        try await browser.wait(until: "$('.shows') && $('#detail').hidden")
        try await browser.evaluate("history.go(-2)")
        try await browser.wait(until: "$('.episode') && scrollY == 5000 && $('#detail').hidden")

        let second = try await Browser(opening: link.url, width: width)
        try await second.wait(until: "$('#detail-title')?.textContent == 'Episode 71'")
        #expect(browser.exceptions + second.exceptions == [])
    }

    @Test func aFeedsTextNeverRuns() async throws {
        let markup = "</script><!--<script>window.ran=1</script><img src=x onerror='window.ran=1'>{{script}}"
        let notes =
            "<description><![CDATA[<p>\(markup.replacing("<!--", with: ""))<a href='javascript:window.ran=1'>x</a></p>]]></description>"
        // The parser would take an image out of a title.
        let title = markup.replacing("<img", with: "<input autofocus").replacing("onerror", with: "onfocus")
        var item = Item(
            1, title: "<![CDATA[\(title)]]>",
            extra: notes + "<link>data:text/html,x</link><itunes:image href='file:///a.png'/>")
        item.media = "file:///a.mp3"
        let browser = try await open(rss([item], title: "<![CDATA[\(title)]]>"))
        try await browser.evaluate("$('.episode').click()")
        try await browser.wait(until: "$('.notes')")
        #expect(try await browser.evaluate("$('.name').textContent") == title)
        #expect(
            try await browser.evaluate(
                "[window.ran, all('.actions a, .notes a, img, #play, .notes script, [onerror]').length]") == ",0")
    }

    @Test func aLongListIsDrawnAsItIsNeeded() async throws {
        var episodes = items(1...14_000)
        episodes[13_999].media = "https://media.example.com/last.mp4"
        let browser = try await open(rss(episodes))
        #expect(try await browser.evaluate("all('.episode').length < 200") == "true")
        try await browser.wait(until: "(scrollBy(0, 5000), all('.episode').length > 300)")
        #expect(
            try await browser.evaluate("$('section header').getBoundingClientRect().top == $('#bar').offsetHeight")
                == "true")
        try await browser.press("/")
        try await browser.type("14000")
        try await browser.evaluate("$('.episode').click()")
        try await browser.wait(until: "$('a.primary')?.href.endsWith('last.mp4')")
    }
}
