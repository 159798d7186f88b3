import EpisodeKit
import Foundation
import Testing

@testable import EpisodeIndex
@testable import EpisodeTestSupport

/// A trigger makes chosen writes fail, as a full disk would.
struct FailedWriteTests {
    private func refuse(_ event: String, in library: PodcastLibrary) async throws {
        try await library.execute(
            "CREATE TEMP TRIGGER refusal BEFORE \(event) BEGIN SELECT RAISE(ABORT, 'no room'); END")
    }

    @Test func aFailureThatCannotBeStoredIsReportedWithItsCause() async throws {
        let harness = try Harness()
        try await harness.subscribe(rss(items([1])))
        try await refuse("UPDATE ON feeds", in: harness.library)
        let error = try #require(await harness.refresh(to: .init(status: 500)).error)
        #expect(error.code == .storageFailed)
        #expect(error.reason.contains("no room"))
        #expect(error.reason.contains("500"))
    }

    @Test func aFeedThatIsDownAndCannotBeKeptSaysSo() async throws {
        let harness = try Harness()
        try await refuse("INSERT ON feeds", in: harness.library)
        var options = RefreshOptions()
        options.keepsFailedFeeds = true
        let entry = try await harness.library.subscribe(to: [harness.server.url("/missing")], options: options).entries[
            0]
        #expect(entry.feedID == nil)
        #expect(entry.error?.code == .storageFailed)
    }

    @Test func aTranscriptThatCannotBeStoredIsItsFeedsError() async throws {
        let harness = try Harness()
        let url = harness.server.serve("/1.vtt", "WEBVTT\n\n00:01.000 --> 00:02.000\nHello")
        let feed = try await harness.subscribe(
            rss([Item(1, extra: "<podcast:transcript url='\(url)' type='text/vtt'/>")]))
        try await harness.library.updateSettings(of: feed.id) { $0.fetchesTranscripts = true }
        try await refuse("INSERT ON transcripts", in: harness.library)
        #expect(try await harness.refresh().error?.code == .storageFailed)
    }

    @Test func aRemovalThatIsRolledBackDeletesNoFile() async throws {
        let harness = try await DownloadHarness()
        let id = try await harness.fetch().id
        try await harness.library.setPlayed(true, for: id)
        try await harness.downloads.setPolicy(DownloadPolicy(deletesPlayed: true))
        let feed = try await harness.library.subscriptions()[0].id
        try await refuse("INSERT ON revisions", in: harness.library)
        #expect(await failure(LibraryError.self) { try await harness.downloads.applyPolicy() }?.code == .storageFailed)
        #expect(await failure(LibraryError.self) { try await harness.library.unsubscribe(from: feed) } != nil)
        #expect(try await harness.download()?.content == audio())
    }

    @Test func aMoveThatFailsPartWayLeavesEachRowWithItsFile() async throws {
        let harness = try await DownloadHarness(episodes: 1...2)
        let ids = try await [harness.fetch(1).id, harness.fetch(2).id]
        let folder = harness.base.scratch["chosen"]
        let secondMove = "UPDATE ON downloads WHEN NEW.is_in_chosen_folder AND NEW.key = 2"
        try await refuse(secondMove, in: harness.library)
        #expect(await failure(LibraryError.self) { try await harness.downloads.add(ids, to: folder) } != nil)
        let downloads = try await harness.downloads.all()
        #expect(downloads.map(\.content) == [audio(), audio()])
        #expect(
            downloads.map { $0.fileURL?.deletingLastPathComponent().path } == [
                folder.path, harness.downloads.folder.path,
            ])
        #expect(harness.files.count == 1)
    }

    @Test func aFileThatAKillLeftBehindIsDeletedLater() async throws {
        let harness = try await DownloadHarness()
        let id = try await harness.fetch().id
        try await harness.library.database.write { store in
            try store.downloads.remove(#require(try store.downloads.record(of: id)), as: .removedByListener)
        }
        #expect(harness.files.count == 1)
        try await harness.downloads.applyPolicy()
        #expect(harness.files == [])
    }
}
