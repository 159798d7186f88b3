import Foundation
import Testing

@testable import EpisodeTestSupport

struct SyncCommandTests {
    let shell = Shell()

    @Test(arguments: Backend.available)
    func syncsTwoIndexes(backend: Backend) async throws {
        let home = try await Household(backend)
        let sync =
            "episodes sync \(home.account.serverURL) --user \(home.account.credentials.user)"
            + (backend == .nextcloud ? " --nextcloud" : "")
        let result = try await shell(
            """
            set -e; export EPISODES_SYNC_PASSWORD=\(Household.password)
            episodes add \(home.feed) >/dev/null; episodes played --feed Show >/dev/null
            \(sync); \(sync) --db second.sqlite --json
            """)
        #expect(
            result.lines.first == "Received 0 feeds and 0 episodes, sent 1 feed and 6 episodes; 0 pending",
            "\(result.errors)")
        #expect(try json(#require(result.lines.last).data)["receivedEpisodes"] as? Int == 6)
    }

    @Test(arguments: [
        ("sync --user a", "no default"), ("sync http://127.0.0.1:1", "--user"),
        ("sync http://127.0.0.1:1 --user a", "EPISODES_SYNC_PASSWORD"),
        ("sync http://a:hunter2@127.0.0.1:1 --user a", "no password"),
    ])
    func refusesAnIncompleteCall(call: String, cause: String) async throws {
        let result = try await shell("EPISODES_SYNC_PASSWORD= episodes " + call)
        #expect(result.status == 2)
        #expect(result.errors.contains(cause))
        #expect(!result.errors.contains("hunter2"))
    }
}
