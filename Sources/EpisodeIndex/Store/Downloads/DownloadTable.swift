import EpisodeKit
import Foundation

/// The `downloads` table, and the files that its rows stand for.
///
/// A file is deleted before its row changes. If the transaction then fails, the download only shows as missing.
struct DownloadTable {
    let db: Connection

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
                AND (retry_at IS NULL OR retry_at <= \(Date()))
                """,
            orderedBy: """
                ifnull(instr(last_error, '"code":"diskFull"'), 0) > 0, is_manual DESC, d.key LIMIT \(limit)
                """)
    }

    /// Whether any download is waiting or running.
    func hasUnderWay(among keys: Set<RowKey>?) throws -> Bool {
        try db.hasRows(
            "SELECT 1 FROM downloads d WHERE \(Self.isListed(in: [.waiting, .running])) AND \(Self.isAmong(keys))")
    }

    func record(key: RowKey) throws -> DownloadRecord? { try records(where: "d.key = \(key)").first }

    func record(ofEpisode episode: RowKey) throws -> DownloadRecord? {
        try records(where: "episode = \(episode)").first
    }

    /// - Throws: ``LibraryError/Code/notFound`` if the library has no such episode.
    func record(of id: EpisodeID) throws -> DownloadRecord? {
        try record(ofEpisode: db.episodes.existingSummary(id: id).key)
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
        try db.all(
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
            PartFile.delete(at: earlier.partURL)
            try db.run("DELETE FROM downloads WHERE key = \(earlier.key)")
        }
        let key = try db.insert(
            into: "downloads",
            [
                "episode": episode, "state": EpisodeDownload.State.waiting, "is_manual": isManual,
                "is_in_chosen_folder": isChosen, "decided_at": Date(),
                "part_path": storedPath(for: PartFile.newURL(in: folder)), "total_bytes": earlier?.totalBytes,
                "earlier_fingerprint": earlier?.file?.fingerprint ?? earlier?.earlierFingerprint,
            ])
        try record(key: key).map(noteChange)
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
        try db.update("downloads", set: columns, where: "key = \(record.key)")
        noteChange(of: record)
    }

    /// Changes a download that is under way. Returns false if it has been paused or removed.
    @discardableResult
    func updateRunning(_ key: RowKey, _ update: (inout DownloadRecord) throws -> Void) throws -> Bool {
        guard var record = try record(key: key), record.state == .running, record.episode != nil else { return false }
        try update(&record)
        try save(record)
        return true
    }

    /// Deletes a download's files, and keeps its size and fingerprint.
    func remove(_ record: DownloadRecord, as state: EpisodeDownload.State) throws {
        PartFile.delete(at: record.partURL)
        try record.file?.deleteIfUnchanged()
        var record = record
        record.state = state
        record.decidedAt = Date()
        record.earlierFingerprint = record.file?.fingerprint ?? record.earlierFingerprint
        record.file = nil
        record.forgetFailures()
        try save(record)
    }

    /// A file that cannot be deleted keeps its row, for the next time.
    func deleteThoseWithoutEpisode() throws {
        for record in try records(where: "episode IS NULL") {
            PartFile.delete(at: record.partURL)
            do {
                if !record.isInChosenFolder { try record.file?.deleteIfUnchanged() }
            } catch {
                continue
            }
            try db.run("DELETE FROM downloads WHERE key = \(record.key)")
            db.revisions.noteChange(of: .downloads, inFeed: FeedTopic.noFeed)
        }
    }

    /// An episode keeps its own download if that is finished, and otherwise gets its twin's.
    func handOver(from twin: EpisodeSummary, to episode: EpisodeSummary) throws {
        guard let offered = try record(ofEpisode: twin.key) else { return }
        if let own = try record(ofEpisode: episode.key) {
            guard own.actualState != .finished, offered.download != nil else { return }
            try db.run("UPDATE downloads SET episode = NULL WHERE key = \(own.key)")
        }
        try db.run("UPDATE downloads SET episode = \(episode.key) WHERE key = \(offered.key)")
        db.revisions.noteChange(of: .downloads, inFeed: episode.feed)
    }

    func noteChange(of record: DownloadRecord) {
        db.revisions.noteChange(of: .downloads, inFeed: record.episode?.feed ?? FeedTopic.noFeed)
    }

    // MARK: Paths

    /// Paths inside this folder are stored relative to it, since iOS moves an app's container.
    private var indexFolderPrefix: String {
        URL(fileURLWithPath: db.path).resolvingSymlinksInPath().deletingLastPathComponent().path + "/"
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

extension Connection {
    var downloads: DownloadTable { DownloadTable(db: self) }
}
