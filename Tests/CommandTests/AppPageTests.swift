import Foundation
import Testing

@testable import EpisodeTestSupport

@Suite(.serialized, .enabled(if: Browser.program != nil, "Chromium is not installed."))
struct AppPageTests {
    let shell = Shell()
    let publisher = Server()

    private func item(_ number: Int, title: String? = nil, extra: String = "") -> Item {
        var item = Item(number, title: title, extra: extra)
        item.media = publisher.serveSilence("/\(number).wav", seconds: 100).absoluteString
        return item
    }

    @Test(arguments: [1200, 390])
    func isUsedByKeyboardFromSubscribingToResuming(width: Int) async throws {
        let feed = publisher.serve("/feed", rss([item(1, extra: "<description>0:00 Start\n0:40 Middle</description>")]))
        try await shell.serving { link in
            let browser = try await Browser(opening: link, width: width)
            try await browser.wait(until: "$('form') && !location.href.includes('token')")
            try await browser.tab(to: "form input")
            try await browser.type(feed.absoluteString)
            try await browser.press("Enter")
            try await browser.wait(until: "\(Browser.names) == 'Episode 1'")
            #expect(try await browser.evaluate(Browser.isClipped) == "false")

            try await browser.tab(to: ".episode")
            try await browser.press("Enter")
            try await browser.wait(until: "$('.chapters')")
            try await browser.tab(to: ".chapters li + li button")
            try await browser.press("Enter")
            try await browser.wait(until: "$('audio').played.length && $('audio').currentTime > 40")
            try await browser.tab(to: "#speed")
            try await browser.press("ArrowDown")
            try await browser.evaluate("$('audio').pause()")
            try await eventually { try await shell("episodes list --in-progress").output.contains("Episode 1") }

            try await browser.evaluate("(window.isOld = true, location.reload())")
            try await browser.wait(until: "!window.isOld && $('#play')?.textContent.startsWith('Resume at')")
            try await browser.wait(until: "$('#playing').textContent == 'Episode 1' && $('audio').paused")
            try await browser.tab(to: "#toggle")
            try await browser.press("Enter")
            try await browser.wait(until: "$('audio').played.length")
            #expect(
                try await browser.evaluate("[$('audio').currentTime >= 40, $('audio').playbackRate]") == "true,1.25")
            let lockScreen = "navigator.mediaSession.metadata"
            #expect(try await browser.evaluate("[\(lockScreen).title, \(lockScreen).artist]") == "Episode 1,Show")
            try await browser.evaluate("history.back()")
            try await browser.wait(until: "$('#detail').hidden && document.activeElement.matches('.episode')")
            try await browser.evaluate("history.back()")
            try await browser.wait(until: "$('.show')")
            #expect(browser.exceptions == [])
        }
    }

    @Test func neverLosesThePlace() async throws {
        try await shell("episodes add \(publisher.serve("/feed", rss([item(1)])))")
        let id = try await shell("episodes list --json | grep -o '\"id\":\"[a-z0-9]*\",\"isPlayed' | cut -d'\"' -f4")
            .lines[0]
        func position() async throws -> Int? {
            let output = try await shell("episodes list --json | grep -o 'positionSeconds\":[0-9]*'").output
            return Int(output.filter(\.isNumber))
        }
        try await shell("episodes played \(id); episodes played \(id) --position 20")
        try await shell.serving { link in
            let browser = try await Browser(opening: (link.absoluteString + "&episode=\(id)").url)
            try await browser.wait(until: "$('#play')?.textContent == 'Resume at 0:20'")
            try await browser.evaluate("$('#play').click()")
            try await browser.wait(until: "$('audio').played.length && $('audio').currentTime > 20.5")

            // The server is away at the pause.
            try await browser.evaluate("(window.online = fetch, fetch = () => Promise.reject(), $('audio').pause())")
            try await browser.evaluate("$('audio').currentTime = 50")
            try await browser.wait(until: "!$('#problem').hidden && !$('audio').seeking")
            try await browser.evaluate("void (fetch = online)")
            try await eventually { try await position() == 50 }

            // Another device goes back, which playing on from here could never seem to do.
            try await shell("episodes played \(id) --position 5")
            // A save falls due while the page still asks for that place, as after a failed save or with a slow server.
            let slowAnswer = """
                track.fetchPosition = async () => {
                    while (audio.currentTime < 50.1) await pause(20);
                    await savePosition();
                    return resumePosition(await fetchRow(track.id));
                }
                """
            try await browser.evaluate("void (\(slowAnswer), $('audio').play())")
            try await browser.wait(until: "$('audio').currentTime >= 5 && $('audio').currentTime < 50")

            // The listener's own jump counts for more than an answer that comes after it.
            try await browser.evaluate("void ($('audio').pause(), seek(70))")
            try await eventually { try await position() == 70 }
            let lateAnswer = "track.fetchPosition = () => pause(0).then(() => (seek(80), window.isAnswered = true, 30))"
            try await browser.evaluate("void (\(lateAnswer), $('audio').play())")
            try await browser.wait(until: "window.isAnswered")
            #expect(try await browser.evaluate("$('audio').currentTime >= 80") == "true")

            // This page pauses without a network, and the listener goes on elsewhere before it is back.
            try await browser.evaluate("void ($('audio').pause(), seek(90))")
            try await browser.wait(until: "savedPosition == 90 && !unsentReports.size")
            try await browser.evaluate("void (fetch = () => Promise.reject(), seek(60))")
            try await browser.wait(until: "savedPosition == 60")
            try await shell("episodes played \(id) --position 10")
            try await browser.evaluate("void (unsentReports.get(track.id).madeAt -= 60000, fetch = online)")
            try await browser.wait(until: "!unsentReports.size")
            #expect(try await position() == 10)
        }
    }

    @Test func followsAnotherProcessAndPlaysThroughTheQueue() async throws {
        try await shell("episodes add \(publisher.serve("/feed", rss([item(1)])))")
        try await shell.serving { link in
            let browser = try await Browser(opening: (link.absoluteString + "&inbox").url)
            try await browser.wait(until: "$('.empty')?.textContent == 'Nothing is new.'")
            publisher.serve("/feed", rss([item(1), item(2), item(3)]))
            try await shell("episodes refresh")
            for left in ["Episode 3,Episode 2", "Episode 2"] {
                try await browser.wait(until: "\(Browser.names) == '\(left)'")
                try await browser.evaluate("$('[title=\"Add to queue\"]').click()")
            }
            try await browser.evaluate("location.hash = 'queue'")
            try await browser.wait(
                until: "$('h2').textContent == 'Up Next' && \(Browser.names) == 'Episode 3,Episode 2'")
            try await browser.evaluate("$('.episode').click()")
            try await browser.wait(until: "$('#play')")
            try await browser.evaluate("$('#play').click()")
            try await browser.wait(until: "$('audio').played.length")
            try await browser.evaluate("$('audio').currentTime = 99.8")
            try await browser.wait(until: "$('#playing').textContent == 'Episode 2' && \(Browser.names) == 'Episode 2'")
            #expect(try await shell("episodes list --played").output.contains("Episode 3"))
        }
    }

    @Test func aSpokenMatchPlaysFromItsSecondAndNoTextRuns() async throws {
        let markup = "<input autofocus onfocus='window.ran=1'>"
        let cue = markup.replacing("<", with: "&lt;")
        let vtt = publisher.serve("/1.vtt", "WEBVTT\n\n01:05.000 --> 01:07.000\nThe tide \(cue)\n")
        let extra = """
            <podcast:transcript url='\(vtt)' type='text/vtt'/><link>javascript:window.ran=1</link>
            <description><![CDATA[<p>Hi<img src=x onerror='window.ran=1'><script>window.ran=1</script></p>]]></description>
            """
        let title = "<![CDATA[\(markup)]]>"
        try await shell(
            "episodes add \(publisher.serve("/feed", rss([item(1, title: title, extra: extra)], title: title)))")
        try await shell.serving { link in
            let browser = try await Browser(opening: link)
            for (selector, next) in [
                (".show", ".episode"), (".episode", "#detail summary"), ("#detail summary", ".transcript"),
            ] {
                try await browser.wait(until: "$('\(selector)')")
                try await browser.evaluate("$('\(selector)').click()")
                try await browser.wait(until: "$('\(next)')")
            }
            #expect(try await browser.evaluate("$('#detail-title').textContent") == markup)
            try await browser.press("/")
            try await browser.type("tide")
            try await browser.wait(until: "$('.hit mark')?.textContent == 'tide'")
            try await browser.press("ArrowDown")
            try await browser.press("Enter")
            try await browser.wait(until: "$('audio').played.length")
            #expect(try await browser.evaluate("$('audio').currentTime >= 65") == "true")

            // It is a preview, so the listener's place stays until they go on listening.
            try await browser.evaluate("(window.saves = 0, track.savePosition = () => saves++, $('audio').pause())")
            try await browser.evaluate("$('#back').click()")
            try await browser.wait(until: "!$('audio').seeking && $('audio').currentTime < 65")
            #expect(try await browser.evaluate("saves") == "0")
            #expect(try await !shell("episodes list --in-progress --json").output.contains("positionSeconds"))
            try await browser.evaluate("void (preview.heardSeconds = 59.9, $('#toggle').click())")
            try await browser.wait(until: "saves")

            // Even a script that got into the page would not run.
            try await browser.evaluate(
                "$('main').append(Object.assign(document.createElement('script'), {text: 'window.ran=1'}))")
            #expect(
                try await browser.evaluate("[window.ran, all('[onfocus], [onerror], [href^=java]').length]") == ",0")
        }
    }

    @Test func asksForTheTokenAndShowsNothingWithoutIt() async throws {
        try await shell("episodes add \(publisher.serve("/feed", rss([item(1)])))")
        try await shell.serving { link in
            let parts = link.absoluteString.components(separatedBy: "#token=")
            let browser = try await Browser(opening: (parts[0] + "#token=wrong").url)
            try await browser.wait(until: "$('.empty')?.textContent == 'The server has another token.'")
            try await browser.type(parts[1])
            try await browser.press("Enter")
            try await browser.wait(until: "\(Browser.names) == 'Show'")
        }
    }
}
