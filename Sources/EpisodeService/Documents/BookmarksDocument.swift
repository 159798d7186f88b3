import EpisodeIndex
import EpisodeKit
import Foundation

/// Bookmarks, each with its episode's title.
package struct BookmarksDocument: JSONDocument {
    package struct Entry: Encodable, Sendable {
        package let id: String
        package let episodeID: EpisodeID
        package let episodeTitle: String
        package let timeSeconds: TimeInterval
        package let note: String?
    }

    package let bookmarks: [Entry]

    package init(_ bookmarks: [Bookmark], in library: PodcastLibrary) async throws {
        let episodes = try await library.episodes(withIDs: bookmarks.map(\.episodeID))
        self.bookmarks = bookmarks.map { bookmark in
            Entry(
                id: bookmark.id.uuidString.lowercased(), episodeID: bookmark.episodeID,
                episodeTitle: episodes.title(of: bookmark.episodeID), timeSeconds: bookmark.time,
                note: bookmark.note)
        }
    }
}
