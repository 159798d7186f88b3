import EpisodeKit
import Foundation
import Testing

@testable import EpisodeIndex
@testable import EpisodeTestSupport

struct FilterAndSettingTests {
    private func propertyNames(of value: Any) -> Set<String> {
        Set(Mirror(reflecting: value).children.compactMap(\.label))
    }

    @Test func everyFilterOfAQueryHasItsEntry() {
        let arrangement = ["order", "groupsByFeed", "limit", "limitPerFeed", "includesNotes"]
        #expect(propertyNames(of: EpisodeQuery()).subtracting(arrangement) == Set(EpisodeFilter.all.map(\.name)))
    }

    @Test func everySettingHasItsEntry() {
        #expect(
            propertyNames(of: FeedSettings()).subtracting(["folders"]) == Set(StoredSetting.all.map(\.field.rawValue)))
    }

    @Test func aLocalValueStaysInItsFileAndCannotReplaceTheLibrarysOwn() async throws {
        let library = try PodcastLibrary.inMemory()
        try await library.setLocalValue([3, 4], forKey: "app/cursor")
        #expect(try await library.localValue(forKey: "app/cursor") == [3, 4])
        #expect(try await library.changes.since(nil).changes == [])
        let error = await failure(LibraryError.self) { try await library.setLocalValue("x", forKey: "device") }
        #expect(error?.code == .invalidArgument)
    }
}
