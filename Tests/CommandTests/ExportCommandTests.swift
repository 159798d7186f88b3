import EpisodeKit
import Foundation
import Testing

@testable import EpisodeTestSupport

struct ExportCommandTests {
    let shell = Shell()

    init() throws {
        let notes = "<description><![CDATA[<script>x()</script>00:00 Start<br>04:45 Ferry www.e.com]]></description>"
        try shell.folder.write(rss([Item(1, extra: notes + "<mood>calm</mood>")]), to: "feed.xml")
    }

    @Test(arguments: [
        "parse --json feed.xml", "list --json feed.xml", "list --json", "search --json ferry", "export --format json",
    ])
    func notesComeReadyForDisplay(command: String) async throws {
        let output = try await shell("episodes add feed.xml >/dev/null; episodes \(command) --notes").output
        let notes = """
            "notes":{"chapters":[{"startTime":0,"title":"Start"},{"startTime":285,"title":"Ferry www.e.com"}],\
            "html":"00:00 Start<br>04:45 Ferry <a href=\\"http://www.e.com\\" rel=\\"nofollow noopener noreferrer\\">www.e.com</a>",\
            "text":"00:00 Start\\n04:45 Ferry www.e.com"}
            """
        #expect(output.contains(notes))
        #expect(try await !shell("episodes \(command)").output.contains(#""notes""#))
    }

    @Test func keepsUnknownElementsAndSetsATitle() async throws {
        let rss = try await shell("episodes export --format rss --unknown-elements --title Mine feed.xml").data
        let feed = try FeedParser(keepsUnknownElements: true).parse(rss).feed
        #expect(feed.title == "Mine")
        #expect(feed.episodes[0].unknownElements.first(named: "mood")?.text == "calm")
        #expect(try await shell("episodes export --format m3u --title Mine feed.xml").lines[1] == "#PLAYLIST:Mine")
    }

    @Test func aDashIsStandardOutput() async throws {
        let result = try await shell("episodes export --format m3u --output - feed.xml")
        #expect(result.lines.last == "https://media.example.com/1.mp3")
    }

    @Test func aGalleryTakesAFolderAndATitle() async throws {
        try await shell("episodes export --format html --title 'My shelf' --output shelf feed.xml")
        #expect(try Data(contentsOf: shell.folder["shelf/index.html"]).text.contains("My shelf"))
    }

    @Test func aSearchThatFindsNothingOffersASpelling() async throws {
        #expect(try await shell("episodes add feed.xml; episodes search fery").errors.contains("Did you mean “ferry”?"))
        #expect(try await json(shell("episodes search fery --json").data)["suggestion"] as? String == "ferry")
    }

    @Test func replacingAFileKeepsItPrivateAndLeavesNoOther() async throws {
        let result = try await shell(
            "mkdir out; touch out/a.csv; chmod 600 out/a.csv; episodes export --format csv feed.xml --output out/a.csv; ls -lA out"
        )
        #expect(result.lines.dropFirst().map { $0.prefix(10) } == ["-rw-------"])
        #expect(try Data(contentsOf: shell.folder["out/a.csv"]).text.contains(#","guid-1",,"#))
    }
}
