import EpisodeKit
import Foundation
import Testing

@testable import EpisodeTestSupport

/// The options that choose rows, in each command that takes them.
struct FilterCommandTests {
    let shell = Shell()

    /// Episode 1 is played and withdrawn, 2 is starred and bookmarked, 3 is in progress and queued, and 4 is new.
    /// Each is as many minutes long as its number.
    init() async throws {
        func feed(_ numbers: [Int]) -> String {
            let items = numbers.map { number in
                let tags = """
                    <itunes:duration>\(number):00</itunes:duration><itunes:season>\(number / 3)</itunes:season>
                    <itunes:episodeType>\(number == 2 ? "bonus" : "full")</itunes:episodeType>
                    """
                return Item(number, title: "\(number)", extra: tags)
            }
            return rss(items)
        }
        try shell.folder.write(feed([3, 2, 1]), to: "feed.xml")
        let ids = try await shell.list("episodes add feed.xml >&2; episodes list --json --order oldest").rows.map(\.id)
        try shell.folder.write(feed([4, 3, 2]), to: "feed.xml")
        let result = try await shell(
            """
            set -e; episodes refresh; episodes played \(ids[0]); episodes star \(ids[1])
            episodes bookmark add \(ids[1]); episodes played --position 9 \(ids[2]); episodes queue add \(ids[2])
            """)
        try #require(result.status == 0, "\(result.errors)")
    }

    @Test func eachFilterWorksInEachCommand() async throws {
        let cases: KeyValuePairs = [
            "--played": "1", "--unplayed": "234", "--starred": "2", "--in-progress": "3", "--withdrawn": "1",
            "--not-withdrawn": "234", "--bookmarked": "2", "--inbox": "4", "--queue": "3", "--history": "13",
            "--downloaded": "", "--since 2024-01-01T03:00:00Z": "34", "--before 2024-01-01T03:00:00Z": "12",
            "--min-duration 3m": "34", "--max-duration 2:00": "12", "--season 1": "34", "--type BONUS": "2",
            "--feed show --min-duration 240": "4", "--queued": "3", "--heard-since 2024-01-01": "13",
            "--arrived-since 2024-01-01": "1234", "--arrived-since 2999-01-01": "", "--app-data-key mood": "",
        ]
        for (options, expected) in cases {
            let lines = [
                "episodes list --json \(options)", "episodes export --format json \(options)",
                "episodes search show --json \(options)",
                "episodes lists save Saved \(options) >&2; episodes list --json --list Saved",
            ]
            for line in lines {
                #expect(try await shell.list(line).titles.sorted().joined() == expected, "\(line)")
            }
        }
    }

    @Test func aSearchHasALimit() async throws {
        #expect(try await shell.list("episodes search show --json --limit 2").rowCount == 2)
    }

    @Test func marksAreTakenAway() async throws {
        let ids = try await shell.list("episodes list --json --order oldest").rows.map(\.id)
        try await shell("episodes played --undo \(ids[0]); episodes star --undo \(ids[1])")
        #expect(try await shell.list("episodes list --json --played").titles == [])
        #expect(try await shell.list("episodes list --json --starred").titles == [])

        try await shell("episodes played --feed Show")
        #expect(try await shell.list("episodes list --json --played").rowCount == 4)
        try await shell("episodes played --feed Show --undo")
        #expect(try await shell.list("episodes list --json --played").titles == [])
    }

    @Test func theInboxAndTheQueueAreEmptied() async throws {
        #expect(try await shell("episodes dismiss --all").lines == ["Dismissed: 1 episode"])
        #expect(try await shell.list("episodes list --json --inbox").titles == [])
        #expect(try await shell("episodes queue names --json").lines == [#"{"queues":["Up Next"]}"#])
        #expect(try await shell.list("episodes queue clear --json").titles == [])
    }
}
