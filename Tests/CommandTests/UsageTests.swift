import Foundation
import Testing

@testable import EpisodeTestSupport

/// The help, and the calls that are refused before anything is done.
struct UsageTests {
    let shell = Shell()

    @Test(arguments: [
        "parse", "list", "export", "add", "remove", "feeds", "refresh", "move", "search", "played", "star", "queue",
        "dismiss", "bookmark", "settings", "lists", "download", "downloads", "transcript", "chapters", "preview",
        "backup", "import", "sync", "serve", "repair",
    ])
    func eachCommandHasHelpAndTheVersion(command: String) async throws {
        #expect(try await shell("episodes -h").output.contains("\n  \(command) "))
        let help = try await shell("episodes \(command) --help").output
        #expect(help.contains("Usage: episodes \(command) [OPTIONS]"))
        #expect(try await shell("episodes help \(command)").output == help)
        #expect(try await shell("episodes \(command) --version").output.hasPrefix("episodes 1."))
    }

    @Test func hasAVersion() async throws {
        #expect(try await shell("episodes --version").output.hasPrefix("episodes 1."))
    }

    @Test(arguments: [
        "", "nope", "--json list", "parse", "parse a.xml --json=yes", "parse a.xml --jobs", "parse a.xml --jobs 0",
        "parse a.xml --base-url ftp://127.0.0.1/", "list --nope", "list --limit -1", "list --order sideways",
        "list --group year", "list --type teaser", "list --since 01/02/2024", "list --min-duration long",
        "list --played --unplayed", "list --withdrawn --not-withdrawn", "list --played a.xml", "list --feed A a.xml",
        "list --db ''", "export", "export --format doc", "export --format csv --title T",
        "export --format csv --download-artwork", "export --format csv --output ''", "add", "add -",
        "add a.xml --pages 0", "add a.xml --timeout 0", "feeds A", "search", "played",
        "played --position 10 --undo abcd", "played --position 10 --feed A", "star", "remove",
        "settings A --paused maybe", "download --to out", "downloads pause abcd --to out",
    ])
    func aWrongCallEndsWithTwo(words: String) async throws {
        let result = try await shell("episodes " + words)
        #expect(result.status == 2)
        #expect(result.output == "")
        #expect(result.errors.contains("--help"))
    }
}
