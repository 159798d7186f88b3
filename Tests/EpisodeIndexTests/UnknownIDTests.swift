import EpisodeKit
import Foundation
import Testing

@testable import EpisodeIndex
@testable import EpisodeTestSupport

struct UnknownIDTests {
    typealias Call = @Sendable (PodcastLibrary) async throws -> Any

    static let episode = EpisodeID(rawValue: "unknown")
    static let feed = FeedID(rawValue: "unknown")
    static let changes: [String: Call] = [
        "setPlayed": { try await $0.setPlayed(true, for: episode) },
        "setPlayed for a feed": { try await $0.setPlayed(true, forAllEpisodesOf: feed) },
        "setStarred": { try await $0.setStarred(true, for: episode) },
        "recordProgress": { try await $0.history.recordProgress(1, of: episode) },
        "history.remove": { try await $0.history.remove([episode]) },
        "queue.append": { try await $0.queue.append([episode]) },
        "queue.remove": { try await $0.queue.remove([episode]) },
        "inbox.dismiss": { try await $0.inbox.dismiss([episode]) },
        "bookmarks.save": { try await $0.bookmarks.save(Bookmark(episodeID: episode, time: 1)) },
        "bookmarks.remove": { try await $0.bookmarks.remove(Bookmark(episodeID: episode, time: 1)) },
        "appData.set": { try await $0.appData(Int.self, key: "k").set(1, for: episode) },
        "downloads.add": { try await $0.downloads.add([episode]) },
        "downloads.pause": { try await $0.downloads.pause([episode]) },
        "downloads.remove": { try await $0.downloads.remove([episode]) },
        "downloads.fail": { try await $0.downloads.fail(episode, reason: "none") },
        "transcripts.fetch": { try await $0.transcripts.fetch(for: episode) as Any },
        "transcripts.transcript": { try await $0.transcripts.transcript(of: episode) as Any },
        "transcripts.remove": { try await $0.transcripts.remove(from: episode) },
        "chapters": { try await $0.chapters(of: episode) },
        "refresh": { try await $0.refresh([feed]) },
        "updateSettings": { try await $0.updateSettings(of: feed) { _ in } },
        "unsubscribe": { try await $0.unsubscribe(from: feed) },
    ]

    let library: PodcastLibrary

    init() throws { library = try PodcastLibrary.inMemory() }

    @Test func aCallThatOnlyReadsGivesNothing() async throws {
        #expect(try await library.row(for: Self.episode) == nil)
        #expect(try await library.feed(for: Self.feed) == nil)
        #expect(try await library.subscription(for: Self.feed) == nil)
        #expect(try await library.bookmarks.all(in: Self.episode) == [])
        #expect(try await library.appData(Int.self, key: "k").value(for: Self.episode) == nil)
        #expect(try await library.downloads.download(of: Self.episode) == nil)
        #expect(try await library.transcripts.storedTranscript(of: Self.episode) == nil)
    }

    @Test(arguments: changes.keys.sorted())
    func aCallThatChangesOrFetchesThrows(name: String) async throws {
        let call = try #require(Self.changes[name])
        #expect(await failure(LibraryError.self) { try await call(library) }?.code == .notFound)
    }
}
