import EpisodeKit
import Foundation

/// The `chapter_files` table: a cache of what each episode's `podcast:chapters` file held.
struct ChapterFileTable {
    struct File: Sendable {
        let chapters: [Chapter]
        let fetchedAt: Date
    }

    let store: Store

    /// Nil if the episode has no copy, or one from another address.
    func file(of id: EpisodeID, from source: URL) throws -> File? {
        try store.db.first(
            "SELECT f.* FROM chapter_files f JOIN episodes ON key = episode WHERE id = \(id) AND source = \(source)"
        ) { row in
            [Chapter](storedJSON: row["chapters"]).map {
                File(chapters: $0, fetchedAt: row["fetched_at"] ?? .distantPast)
            }
        }
    }

    func save(_ chapters: [Chapter], of id: EpisodeID, from source: URL) throws {
        guard let episode = try store.episodes.key(for: id) else { return }
        try store.db.replace(
            into: "chapter_files",
            ["episode": episode, "source": source, "fetched_at": store.now, "chapters": try chapters.storedJSON()])
    }
}
