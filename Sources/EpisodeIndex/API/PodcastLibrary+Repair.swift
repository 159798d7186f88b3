import EpisodeBase
import EpisodeKit
import Foundation

/// What ``PodcastLibrary/repair(fileURL:configuration:progress:)`` found and did.
public struct RepairReport: Sendable, Hashable {
    /// A copy of the file as it was; nil if it was not damaged.
    public var damagedFileURL: URL?
    /// How many episodes could not be read whole. Those that are still in their feed have been fetched again.
    public var unreadableEpisodeCount: Int
    /// How many withdrawn episodes were merged into their twins.
    public var mergedEpisodeCount: Int
    /// What became of the feeds that had to be fetched again. One that failed is mended by a later refresh.
    public var refresh: RefreshReport
}

extension PodcastLibrary {
    /// Mends an index, also one that is too damaged to open.
    ///
    /// It saves every subscription, episode and mark that can still be read, rebuilds the search tables, and fetches the
    /// feeds that have unreadable rows. It also merges each withdrawn episode that has a twin in its feed into that twin.
    /// A damaged file is replaced whole or not at all, and a copy of it is kept beside it.
    /// - Parameters:
    ///   - fileURL: The index. If it is damaged, no library in any process may have it open.
    ///   - configuration: How feeds are fetched and read.
    ///   - progress: Is called after each feed that is fetched.
    /// - Throws: ``LibraryError/Code/busy`` if a damaged file is in use, and ``LibraryError/Code/foreignFile`` or
    ///   ``LibraryError/Code/damagedFile`` if not even its header and list of tables can be read. It is then untouched.
    @discardableResult
    public static func repair(
        fileURL: URL, configuration: Configuration = Configuration(), progress: RefreshProgress.Handler? = nil
    ) async throws -> RepairReport {
        let file = try IndexFile(url: fileURL)
        guard !configuration.isReadOnly else { throw LibraryError.readOnly(at: file.path) }
        guard FileManager.default.fileExists(atPath: file.path) else {
            throw LibraryError(.notFound, "there is no such file", source: file.path)
        }
        let outcome = try await DispatchQueue(label: "EpisodeIndex.repair").run(FileRepair(file: file).run)

        let library = try await open(fileURL: fileURL, configuration: configuration)
        let unread = try await library.database.read { db in
            try db.feeds.records().filter { $0.parserVersion == nil }.map(\.feed.id)
        }
        let refresh = try await library.refresh(unread, options: RefreshOptions(isForced: true), progress: progress)
        let mergedCount = try await library.database.write { try TwinMerger(db: $0).mergeAllTwins() }
        try await library.close()
        return RepairReport(
            damagedFileURL: outcome.damagedFileURL, unreadableEpisodeCount: outcome.unreadableEpisodeCount,
            mergedEpisodeCount: mergedCount, refresh: refresh)
    }

    /// Makes one episode of two that a refresh took for different ones. One of them must be withdrawn.
    ///
    /// The result has the ID `id`, what the feed now says, and for each of the listener's marks the later of the two.
    /// Should the withdrawn episode return to its feed after all, it gets its own marks back.
    /// - Throws: ``LibraryError/Code/notFound``, or ``LibraryError/Code/invalidArgument`` if the IDs are the same or both
    ///   episodes are still in a feed, where the next refresh would part them again.
    public func mergeEpisode(_ duplicate: EpisodeID, into id: EpisodeID) async throws {
        try await database.write { db in
            let duplicate = try db.episodes.existingSummary(id: duplicate)
            let kept = try db.episodes.existingSummary(id: id)
            guard duplicate.key != kept.key, duplicate.isWithdrawn || kept.isWithdrawn else {
                throw LibraryError(.invalidArgument, "only a withdrawn episode can be merged with another")
            }
            if duplicate.isWithdrawn {
                try TwinMerger(db: db).merge(duplicate, into: kept)
            } else {
                try TwinMerger(db: db).merge(kept, into: duplicate)
                try db.episodes.setID(id, of: duplicate)
            }
        }
    }
}
