// Uses the model as an app's screens would, and fails if one would show the wrong thing. From the repository's root:
//
//     swift run --package-path Samples/PodcastApp

import EpisodeIndex
import EpisodeKit
import EpisodeObservable
import Foundation

struct WrongScreen: Error {
    let name: String
    let shown: [String]
}

/// Waits, since a screen follows a change a moment later.
@MainActor func expect(_ name: String, _ wanted: [String], toBeIn shown: () -> [String]) async throws {
    for _ in 0..<3000 where shown() != wanted { try await Task.sleep(nanoseconds: 10_000_000) }
    guard shown() == wanted else { throw WrongScreen(name: name, shown: shown()) }
    print("\(name): \(wanted.joined(separator: ", "))")
}

extension EpisodeList {
    var titles: [String] { rows.map(\.episode.title) }
}

let folder = FileManager.default.temporaryDirectory.appendingPathComponent(UUID().uuidString)
let fileURL = folder.appendingPathComponent("library.sqlite")
let server = FakeServer()
var configuration = PodcastLibrary.Configuration()
configuration.transport = server

var app = AppModel(library: try await PodcastLibrary.open(fileURL: fileURL, configuration: configuration))
let watching = Task { [app] in try await app.watchShows() }
try await app.addShow(pasted: "harbour.example")
try await expect("Library", ["Harbour Lights 2"]) { app.shows.map { "\($0.title) \($0.unplayedCount)" } }
let show = app.episodes(of: app.shows[0].id)
try await expect("Show", ["Fog at the bar", "The pilot boat"]) { show.list.titles }

await server.publishTheRest()
let arrivals = try await app.library.refresh().addedIDs
try await expect("Inbox", ["A winter crossing", "The last ferry"]) { app.inbox.list.titles }
try await app.library.queue.append(arrivals.reversed())
try await expect("Up Next", ["The last ferry", "A winter crossing"]) { app.upNext.list.titles }
try await expect("Inbox", []) { app.inbox.list.titles }

try await app.player.play(arrivals[1])
try await app.player.didFinish(duration: 1800)
try await app.player.didReach(300, of: 1750)
try await expect("Up Next", ["A winter crossing"]) { app.upNext.list.titles }
try await expect("History", ["A winter crossing", "The last ferry"]) { app.history.list.titles }

try await app.search("fery")
try await app.search(app.suggestion ?? "")
try await expect("Search", ["The last ferry"]) { app.searchResults.titles }

try await app.library.close()
try await watching.value
app = AppModel(library: try await PodcastLibrary.open(fileURL: fileURL, configuration: configuration))
try await app.player.resume()
try await expect("After a restart", ["A winter crossing", "300.0 s", "2 chapters"]) {
    [app.player.row?.episode.title ?? "", "\(app.player.position) s", "\(app.player.chapters.count) chapters"]
}
try await app.library.close()
try FileManager.default.removeItem(at: folder)
