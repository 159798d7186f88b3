import EpisodeKit
import Foundation

/// The `downloads` table.
///
/// It moves and deletes no file, since a rollback could not undo that. A file that is to go gets a row without an episode,
/// which stays until the file has been deleted after the commit.
struct DownloadTable {
    private static let errorCode: SQL = "CASE WHEN json_valid(last_error) THEN json_extract(last_error, '$.code') END"

    let store: Store

    // MARK: Reading

    /// In the order of the list.
    func records(in states: [EpisodeDownload.State]) throws -> [DownloadRecord] {
        try records(where: Self.isListed(in: states))
    }

    /// The unfinished downloads that need not wait any longer, running ones too. One that found no room comes last, so
    /// that it holds up no smaller one, and what a listener has asked for comes before what a policy has.
    /// - Parameter keys: Nil for all.
    func dueRecords(among keys: Set<RowKey>? = nil, limit: Int = .max) throws -> [DownloadRecord] {
        try records(
            where: """
                \(Self.isListed(in: [.waiting, .running, .failed])) AND \(Self.isAmong(keys))
                AND (retry_at IS NULL OR retry_at <= \(store.now))
                """,
            orderedBy: """
                \(Self.errorCode) IS \(LibraryError.Code.diskFull.rawValue), is_manual DESC, d.key LIMIT \(limit)
                """)
    }

    /// Whether any download is waiting or running.
    func hasActiveOnes(among keys: Set<RowKey>?) throws -> Bool {
        try store.db.hasRows(
            "SELECT 1 FROM downloads d WHERE \(Self.isListed(in: [.waiting, .running])) AND \(Self.isAmong(keys))")
    }

    func record(key: RowKey) throws -> DownloadRecord? { try records(where: "d.key = \(key)").first }

    func record(ofEpisode episode: RowKey) throws -> DownloadRecord? {
        try records(where: "episode = \(episode)").first
    }

    /// - Throws: ``LibraryError/Code/notFound`` if the library has no such episode.
    func record(of id: EpisodeID) throws -> DownloadRecord? {
        try record(ofEpisode: store.episodes.existingKey(for: id))
    }

    /// The rows without an episode, whose files are to be deleted.
    func discardedRecords() throws -> [DownloadRecord] { try records(where: "episode IS NULL") }

    /// Whether the download of any episode has this file.
    func isListed(_ file: FinishedFile) throws -> Bool {
        try store.db.hasRows("SELECT 1 FROM downloads WHERE episode NOT NULL AND path = \(storedPath(for: file.url))")
    }

    /// A condition on a column of episodes' keys: whether the episode has a finished file that is still on disk.
    func hasFile(episode column: SQL) throws -> SQL {
        let keys = try records(in: [.finished]).filter { $0.actualState == .finished }.compactMap(\.episode?.key)
        return "\(column) IN (SELECT value FROM json_each(\(keys.description)))"
    }

    func file(in row: SQLRow) -> FinishedFile? {
        guard let path: String = row["path"], let size: Int64 = row["total_bytes"] else { return nil }
        return FinishedFile(url: url(forStoredPath: path), size: size, fingerprint: row["fingerprint"] ?? 0)
    }

    private static func isListed(in states: [EpisodeDownload.State]) -> SQL {
        "state IN (\(states.map { "\($0)" as SQL }.joined(separator: ", "))) AND episode NOT NULL"
    }

    private static func isAmong(_ keys: Set<RowKey>?) -> SQL {
        keys.map { "d.key IN (SELECT value FROM json_each(\(Array($0).description)))" } ?? "1"
    }

    private func records(where condition: SQL, orderedBy order: SQL = "d.key") throws -> [DownloadRecord] {
        try store.db.all(
            """
            SELECT d.*, e.id, e.feed FROM downloads d LEFT JOIN episodes e ON e.key = d.episode
            WHERE \(condition) ORDER BY \(order)
            """
        ) { row in
            let episode = try (row["id"] as EpisodeID?).map {
                DownloadRecord.Episode(key: try row.required("episode"), id: $0, feed: try row.required("feed"))
            }
            return DownloadRecord(
                key: try row.required("key"), episode: episode, state: row["state"] ?? .waiting,
                isManual: row["is_manual"] ?? true, isInChosenFolder: row["is_in_chosen_folder"] ?? true,
                decidedAt: row["decided_at"] ?? .distantPast,
                partURL: url(forStoredPath: try row.required("part_path")),
                version: FileVersion(etag: row["etag"], lastModified: row["last_modified"]),
                totalBytes: row["total_bytes"], file: file(in: row), earlierFingerprint: row["earlier_fingerprint"],
                failureCount: row["failure_count"] ?? 0, retryAfter: row["retry_at"],
                error: StoredError(storedJSON: row["last_error"])?.error)
        }
    }

    // MARK: Writing

    /// Puts an episode at the end of the list, in place of a download that has no finished file.
    func add(episode: RowKey, folder: URL, isChosen: Bool, isManual: Bool) throws {
        let earlier = try record(ofEpisode: episode)
        if let earlier {
            // A finished file that is missing may only be on a disk that is away.
            try discardFiles(of: earlier, includingFinished: earlier.state != .finished)
            try store.db.run("DELETE FROM downloads WHERE key = \(earlier.key)")
        }
        try store.db.insert(
            into: "downloads",
            [
                "episode": episode, "state": EpisodeDownload.State.waiting, "is_manual": isManual,
                "is_in_chosen_folder": isChosen, "decided_at": store.now,
                "part_path": storedPath(for: PartFile.newURL(in: folder)), "total_bytes": earlier?.totalBytes,
                "earlier_fingerprint": earlier?.file?.fingerprint ?? earlier?.earlierFingerprint,
            ])

    }

    func save(_ record: DownloadRecord) throws {
        let columns: SQLColumns = [
            "state": record.state, "is_manual": record.isManual, "is_in_chosen_folder": record.isInChosenFolder,
            "decided_at": record.decidedAt, "part_path": storedPath(for: record.partURL),
            "etag": record.version.etag, "last_modified": record.version.lastModified,
            "total_bytes": record.file?.size ?? record.totalBytes,
            "path": record.file.map { storedPath(for: $0.url) }, "fingerprint": record.file?.fingerprint,
            "earlier_fingerprint": record.earlierFingerprint, "failure_count": record.failureCount,
            "retry_at": record.retryAfter, "last_error": try record.error.map { try StoredError($0).storedJSON() },
        ]
        try store.db.update("downloads", set: columns, where: "key = \(record.key)")

    }

    /// Changes a download that is running. Returns false if it has been paused or removed.
    @discardableResult
    func updateRunning(_ key: RowKey, _ update: (inout DownloadRecord) throws -> Void) throws -> Bool {
        guard var record = try record(key: key), record.state == .running, record.episode != nil else { return false }
        try update(&record)
        try save(record)
        return true
    }

    /// Discards a download's files, and keeps its size and fingerprint.
    func remove(_ record: DownloadRecord, as state: EpisodeDownload.State) throws {
        try discardFiles(of: record)
        var record = record
        record.state = state
        record.decidedAt = store.now
        // The discarded part may be deleted at any time, so nothing may use its name again.
        record.partURL = PartFile.newURL(in: record.folder)
        record.earlierFingerprint = record.file?.fingerprint ?? record.earlierFingerprint
        record.file = nil
        record.forgetFailures()
        try save(record)
    }

    /// Has a download's part deleted once this transaction is committed, and its finished file too if asked.
    func discardFiles(of record: DownloadRecord, includingFinished: Bool = true) throws {
        let file = includingFinished ? record.file : nil
        try store.db.insert(
            into: "downloads",
            [
                "state": record.state, "is_in_chosen_folder": false, "part_path": storedPath(for: record.partURL),
                "path": file.map { storedPath(for: $0.url) }, "total_bytes": file?.size,
                "fingerprint": file?.fingerprint,
            ])
    }

    /// Is called once the files of a discarded row are gone.
    func forget(_ record: DownloadRecord) throws { try store.db.run("DELETE FROM downloads WHERE key = \(record.key)") }

    /// Leaves every file where it is.
    func forgetAll() throws { try store.db.run("DELETE FROM downloads") }

    /// An episode keeps its own download if that is finished, and otherwise gets its duplicate's.
    func handOver(from duplicate: EpisodeSummary, to episode: EpisodeSummary) throws {
        guard let offered = try record(ofEpisode: duplicate.key) else { return }
        if let own = try record(ofEpisode: episode.key) {
            guard own.actualState != .finished, offered.download != nil else { return }
            try store.db.run("UPDATE downloads SET episode = NULL WHERE key = \(own.key)")
        }
        try store.db.run("UPDATE downloads SET episode = \(episode.key) WHERE key = \(offered.key)")
    }

    // MARK: Paths

    /// Paths inside this folder are stored relative to it, since iOS moves an app's container.
    private var indexFolderPrefix: String {
        store.folder.path + "/"
    }

    private func storedPath(for url: URL) -> String {
        let prefix = indexFolderPrefix.utf8
        let path = url.path.utf8
        return path.starts(with: prefix) ? String(decoding: path.dropFirst(prefix.count), as: UTF8.self) : url.path
    }

    private func url(forStoredPath path: String) -> URL {
        let isAbsolute = path.utf8.first == UInt8(ascii: "/")
        return URL(fileURLWithPath: isAbsolute ? path : indexFolderPrefix + path, isDirectory: false)
    }
}
