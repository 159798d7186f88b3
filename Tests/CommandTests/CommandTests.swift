import EpisodeKit
import Foundation
import Testing

@testable import EpisodeTestSupport

struct CommandTests {
    let shell = Shell()

    @Test func parsesFilesFoldersAndStandardInput() async throws {
        try shell.folder.write(rss(items([1])), to: "feeds/a.txt")
        try shell.folder.write("notes", to: "feeds/b.txt")
        let result = try await shell(#"episodes parse feeds --json - <"$SAMPLES/harbour-lights.xml""#)
        #expect(
            try result.lines.map { try JSONDecoder().decode(ParsedFeed.self, from: $0.data).feed.title } == [
                "Show", "Harbour Lights",
            ])
        #expect(result.status == 0)
        #expect(result.errors == "Passed over feeds/b.txt, which is not a feed.\n")
        let episode = try #require((json(result.lines[1].data)["episodes"] as? [[String: Any]])?.first)
        #expect(episode["publishedAt"] as? String == "2024-03-04T10:00:00Z")
        #expect(episode["durationSeconds"] as? Int == 2530)
        #expect(episode["season"] == nil)
    }

    @Test func aFailureIsNamedAndTheRestIsDone() async throws {
        try shell.folder.write("<html>", to: "feeds/a.xml")
        try shell.folder.write(rss(items([1])), to: "feeds/b.xml")
        let result = try await shell("episodes parse missing.xml feeds")
        #expect(result.status == 1)
        #expect(result.lines == ["feeds/b.xml: Show (1 episode)"])
        #expect(
            result.errors
                == "episodes: missing.xml: there is no such file\nepisodes: feeds/a.xml: this is an HTML page, not a feed\n"
        )
    }

    @Test(arguments: [
        ("", ["A", "B", "C"]), ("--limit 2", ["A"]), ("--limit 3", ["A", "B"]), ("--season 2", ["B"]),
    ])
    func exportsTheFeedsOfTheListAsOPML(options: String, titles: [String]) async throws {
        let shows = ["A": "<item/><item/>", "B": "<item/><item><itunes:season>2</itunes:season></item>", "C": ""]
        for (title, items) in shows {
            let address = "<atom:link rel='self' href='https://example.com/\(title)'/>"
            try shell.folder.write(
                "<rss><channel><title>\(title)</title>\(address)\(items)</channel></rss>", to: "feeds/\(title).xml")
        }
        let result = try await shell("episodes add feeds >/dev/null && episodes export --format opml " + options)
        #expect(try FeedParser().parseOPML(result.data).document.feeds.map(\.title) == titles)
    }

    @Test func parsesWithEachOption() async throws {
        try shell.folder.write(rss("<item><enclosure url='a.mp3'/><mood>calm</mood></item><item/>"), to: "-a.xml")
        let options = "--base-url https://example.com/shows/feed --unknown-elements --limit-per-feed=1 --jobs 1"
        let output = try await shell("episodes parse --json \(options) -- -a.xml").data
        let episodes = try JSONDecoder().decode(ParsedFeed.self, from: output).feed.episodes
        #expect(episodes.map(\.enclosureURL) == ["https://example.com/shows/a.mp3".url])
        #expect(episodes.first?.unknownElements.first(named: "mood")?.text == "calm")
        #expect(try await shell("episodes parse --max-bytes 10 ./-a.xml").status == 1)
    }

    @Test func diagnosticsGoToStandardErrorUnlessItIsQuiet() async throws {
        try shell.folder.write(rss(items([1]), title: "Bread & butter"), to: "a.xml")
        #expect(try await shell("episodes parse a.xml").errors.contains("&"))
        #expect(try await shell("episodes parse a.xml --quiet").errors == "")
        let diagnostic = try await shell.first(of: "diagnostics", printedBy: "episodes parse a.xml --json")
        #expect(diagnostic["code"] as? String == "unescapedCharacter")
    }

    @Test func theTableFitsTheTerminalAndHoldsNoControls() async throws {
        let titles = ["a&#x9D;31m\u{202E}b", "冬の夜空に輝く星団と冬の夜空"]
        try shell.folder.write(
            rss(titles.map { Item(1, title: $0, extra: "<itunes:duration>61</itunes:duration>") }), to: "a.xml")
        let lines = try await shell("COLUMNS=36 episodes list a.xml").lines
        #expect(lines == ["Show (2 episodes)", "  2024-01-01     1:01  a 31m b", "  2024-01-01     1:01  冬の夜空に輝…"])
    }

    @Test(arguments: ["LC_ALL=C", "LC_ALL=nowhere.UTF-8", "LC_ALL=C.UTF-8"])
    func widthsDoNotDependOnTheLocale(locale: String) async throws {
        let family = "👨‍👩‍👧"
        let titles = ["夜".times(9), "e\u{301}".times(9), "❤️".times(9), family.times(9), "ｶ".times(9)]
        try shell.folder.write(rss(titles.map { Item(1, title: $0) }), to: "a.xml")
        // The date and the duration leave eight columns.
        let lines = try await shell("\(locale) COLUMNS=31 episodes list a.xml").lines.dropFirst()
        let expected = ["夜".times(3), "e\u{301}".times(7), "❤️".times(3), family.times(3), "ｶ".times(7)]
        #expect(lines.map { String($0.dropFirst(23)) } == expected.map { $0 + "…" })
    }

    @Test func aClosedPipeEndsItQuietly() async throws {
        try shell.folder.write(rss(items(1...4000)), to: "a.xml")
        let result = try await shell("(episodes list a.xml; echo $? >&2) | head -n 1")
        #expect(result.lines == ["Show (4,000 episodes)"])
        #expect(result.errors == "0\n")
    }

    /// More inputs block than the cooperative pool has threads, and only the last of them has a writer at first.
    @Test func inputsThatBlockHoldUpNoOther() async throws {
        try shell.folder.write(rss(items([1])), to: "a.xml")
        let count = min(ProcessInfo.processInfo.activeProcessorCount + 2, 64)
        let result = try await shell(
            """
            mkfifo $(seq \(count))
            episodes parse --jobs \(count) $(seq \(count)) &
            for pipe in $(seq \(count) -1 1); do cat a.xml > $pipe; done
            wait $!
            """)
        #expect(result.lines == (1...count).map { "\($0): Show (1 episode)" })
    }

    @Test func notesAndOutputKeepTheirOrder() async throws {
        try shell.folder.write(rss(items([1])), to: "a.xml")
        let lines = try await shell("episodes parse a.xml first.xml a.xml last.xml 2>&1").lines
        let summary = "a.xml: Show (1 episode)"
        #expect(
            lines == [
                summary, "episodes: first.xml: there is no such file", summary,
                "episodes: last.xml: there is no such file",
            ])
    }

    @Test func listsEveryFormatTogether() async throws {
        let list = try await shell.list(#"episodes list --json "$SAMPLES""#)
        #expect(Set(list.feeds.map(\.format)) == [.rss, .atom, .jsonFeed, .youTubePlaylist])
        #expect(list.rowCount == 18)
    }

    @Test(arguments: [
        "--since 2024-02-05 --max-duration 45m", "--season 1 --order show", "--type trailer",
        "--limit 3 --limit-per-feed 1", "--group day --limit-per-feed 1",
        "--group none --limit-per-feed 2 --order oldest",
        "--group none --limit 4", "--group season --limit 7",
    ])
    func filesAndTheIndexAreFilteredAlike(options: String) async throws {
        let fromFiles = try await shell.list(#"episodes list --json "$SAMPLES" \#(options)"#).titles
        let fromIndex = try await shell.list(#"episodes add "$SAMPLES" >&2; episodes list --json \#(options)"#).titles
        #expect(fromIndex == fromFiles)
        #expect((1..<18).contains(fromFiles.count))
    }

    @Test func keepsALibrary() async throws {
        let server = Server()
        let opml = OPMLDocument(outlines: [
            .init(title: "", feedURL: server.serve("/a?token=SECRET", rss(items(1...2), title: "Remote")))
        ])
        try opml.write(to: shell.folder["list.opml"])
        #expect(
            try await shell(#"episodes add list.opml "$SAMPLES/the-salt-road.xml""#).lines.last
                == "2 feeds: 7 added, 0 updated, 0 withdrawn, 0 failed")
        server.serve("/a?token=SECRET", rss(items(2...3), title: "Remote"))
        #expect(try await shell("episodes refresh").lines.last == "2 feeds: 1 added, 0 updated, 1 withdrawn, 0 failed")

        let id = try #require(await shell.list("episodes search --json white go").rows.first?.id)
        #expect(
            try await shell("episodes played \(id.rawValue.prefix(8)) && episodes star \(id)").lines == [
                "Played: White gold", "Starred: White gold",
            ])
        #expect(
            try await shell.list("episodes list --json --played --feed 'the salt road'").rows.map(\.state) == [
                PlaybackState(isPlayed: true, isStarred: true)
            ])
        #expect(try await shell("episodes feeds").lines.contains { $0.hasSuffix("4         5  The Salt Road") })
        #expect(
            try await shell("episodes export --format opml").output.contains(
                server.url("/a?token=SECRET").absoluteString))

        server.serve("/a?token=SECRET", .init(status: 404))
        let failed = try await shell("episodes refresh")
        #expect(failed.status == 1)
        #expect(failed.errors.contains("Remote: 127.0.0.1: the server answered 404"))
        #expect(!failed.errors.contains("SECRET"))
        #expect(try await shell("episodes remove nothing '\(server.url("/a?token=SECRET"))'").status == 1)
        #expect(try await shell.list("episodes list --json").sections.map(\.title) == ["The Salt Road"])
    }

    @Test func anUnknownNameSaysWhereToLook() async throws {
        let result = try await shell(#"episodes add "$SAMPLES"; episodes remove nothing; episodes star zzzzzzzz"#)
        let expected = """
            episodes: no feed goes by “nothing”; 'episodes feeds' lists them
            episodes: no episode has the ID “zzzzzzzz”; 'episodes list' shows the IDs

            """
        #expect(result.errors == expected)
    }

    @Test func aFolderIsReadWithoutItsPipesAndFolderLinks() async throws {
        try shell.folder.write(rss(items([1])), to: "feeds/inner/a.xml")
        let result = try await shell(
            """
            mkfifo feeds/pipe.xml; ln -s . feeds/circle; ln -s inner/a.xml feeds/link.xml; ln -s nowhere feeds/lost.xml
            episodes parse feeds
            """)
        #expect(result.lines == ["feeds/inner/a.xml: Show (1 episode)", "feeds/link.xml: Show (1 episode)"])
        #expect(result.errors == "episodes: feeds/lost.xml: there is no such file\n")
    }

    #if os(Linux)
        @Test func addsAFeedOverHTTPSOnceItsAuthorityIsTrusted() async throws {
            let server = try await SecureServer(serving: rss(items(1...2)))
            defer { withExtendedLifetime(server) {} }
            let add = "CURL_CA_BUNDLE= episodes add \(server.url)"
            let refused = try await shell("SSL_CERT_FILE= " + add)
            #expect(refused.status == 1)
            #expect(refused.errors.contains("certificate"))
            let trusted = try await shell("SSL_CERT_FILE='\(server.authority.path)' " + add)
            #expect(trusted.lines.last == "1 feed: 2 added, 0 updated, 0 withdrawn, 0 failed")
        }

        @Test func aFeedSchemeIsTriedWithHTTPS() async throws {
            let server = try await SecureServer(serving: rss(items(1...2)))
            defer { withExtendedLifetime(server) {} }
            let address = server.url.absoluteString.replacing("https:", with: "feed:")
            try await shell("CURL_CA_BUNDLE='\(server.authority.path)' episodes add \(address)")
            #expect(try await shell("episodes export --format opml").output.contains(server.url.absoluteString))
        }
    #endif

    @Test func aMistypedAddressIsNotQuoted() async throws {
        let result = try await shell(
            "for command in add list remove; do episodes $command 'http://me:SECRET/x@127.0.0.1/'; echo $?; done")
        #expect(result.lines.count { $0 == "1" } == 3)
        #expect(!result.errors.contains("SECRET"))
    }

    @Test func aGalleryKeepsItsArtworkWhenTheServerIsAway() async throws {
        let server = Server()
        try shell.folder.write(
            rss("<itunes:image href='\(server.serve("/a", .init(body: Paths.image())))'/><item/>"), to: "a.xml")
        let line = "episodes export --format html --download-artwork a.xml; cat gallery/assets/*.png"
        #expect(try await shell(line).data == Paths.image())
        server.serve("/a", .init(status: 503))
        #expect(try await shell(line).data == Paths.image())
    }

    @Test func onlyAddCreatesTheIndex() async throws {
        #expect(
            try await shell("episodes list; episodes feeds; episodes refresh; episodes played abcd; ls").output
                .contains("sqlite") == false)
        let result = try await shell(
            #"EPISODES_DB= XDG_DATA_HOME="$PWD/data" episodes add "$SAMPLES" >&2; ls -l data/episodes/index.sqlite"#)
        #expect(result.output.hasPrefix("-rw-------"))
    }

    @Test func aFailedExportReplacesNothing() async throws {
        try shell.folder.write("mine", to: "site/index.html")
        #expect(try await shell("episodes export --format csv --output site/index.html missing.xml").status == 1)
        #expect(try await shell(#"episodes export --format html --output site "$SAMPLES""#).status == 1)
        #expect(try await shell("cat site/*").output == "mine")
        try shell.folder.write(rss(items([1])), to: "a.xml")
        let statuses = try await shell(
            "episodes add a.xml >&2; for file in ./a.xml index.sqlite; do episodes export --format csv a.xml --output $file; echo $?; done"
        )
        #expect(statuses.lines == ["2", "2"])
        #expect(
            try await shell("episodes export --format csv a.xml --output no/a.csv").errors.hasSuffix(
                "its folder does not exist\n"))
    }
}
