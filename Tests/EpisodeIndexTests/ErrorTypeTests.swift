import EpisodeIndex
import EpisodeKit
import Foundation
import Testing

@testable import EpisodeTestSupport

/// One `catch` for `LibraryError` is all that an app needs.
struct ErrorTypeTests {
    let scratch = Scratch()

    private func open() async throws -> PodcastLibrary {
        let library = try await PodcastLibrary.open(fileURL: scratch["index.sqlite"])
        try await library.subscribe(to: scratch.write(rss(items(1...2)), to: "feed.xml"))
        return library
    }

    @Test func exportsAndBackupsRefuseTheSameFiles() async throws {
        let library = try await open()
        let cases: [(URL, LibraryError.Code)] = [
            (scratch["index.sqlite"], .invalidArgument), (scratch["index.sqlite-wal"], .invalidArgument),
            (("https://example.com" + scratch["web"].path).url, .invalidArgument), (scratch.url, .storageFailed),
        ]
        for (url, code) in cases {
            #expect(await failure(LibraryError.self) { try await library.export(as: .json, to: url) }?.code == code)
            #expect(await failure(LibraryError.self) { try await library.writeBackup(to: url) }?.code == code)
        }
        try await library.checkIntegrity()
    }

    @Test func appDataOfTheWrongKindIsAnInvalidArgument() async throws {
        let library = try await open()
        let id = try await library.episodes().rows[0].id
        let text = library.appData(String.self, key: "note")
        let number = library.appData(Double.self, key: "note")
        try await text.set("Good", for: id)
        #expect(await failure(LibraryError.self) { _ = try await number.value(for: id) }?.code == .invalidArgument)
        #expect(await failure(LibraryError.self) { try await number.set(.nan, for: id) }?.code == .invalidArgument)
        #expect(try await text.value(for: id) == "Good")
    }
}
