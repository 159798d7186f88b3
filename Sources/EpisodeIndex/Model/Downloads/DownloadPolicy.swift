import Foundation

/// What a library downloads and deletes by itself, beside each show's ``FeedSettings/downloadCount``.
///
/// It belongs to one device, and touches only the library's own download folder.
public struct DownloadPolicy: Sendable, Hashable {
    /// Whether all that is in a queue is downloaded.
    public var downloadsQueued: Bool
    /// Whether a download is deleted once its episode has been played, unless that is starred or queued.
    public var deletesPlayed: Bool
    /// The most bytes to keep; nil for no limit. Played episodes go first, and then the oldest. Starred, queued and
    /// manual downloads count, but are never deleted or held back.
    public var maximumBytes: Int64?

    /// By default nothing is downloaded or deleted.
    public init(downloadsQueued: Bool = false, deletesPlayed: Bool = false, maximumBytes: Int64? = nil) {
        self.downloadsQueued = downloadsQueued
        self.deletesPlayed = deletesPlayed
        self.maximumBytes = maximumBytes
    }
}

extension Downloads {
    /// The policy that is stored in the index.
    public func policy() async throws -> DownloadPolicy { try await database.read { try $0.downloads.policy() } }

    /// Stores a policy. It takes effect when it is next applied.
    /// - Throws: ``LibraryError/Code/invalidArgument`` for a negative number of bytes.
    public func setPolicy(_ policy: DownloadPolicy) async throws {
        guard policy.maximumBytes ?? 0 >= 0 else {
            throw LibraryError(.invalidArgument, "the most bytes to keep cannot be negative")
        }
        try await database.write { try $0.downloads.setPolicy(policy) }
    }

    /// Adds and deletes downloads as the policy and the shows' settings say, and fetches nothing. It also tells observers
    /// of files that have gone missing.
    public func applyPolicy() async throws {
        try await database.write { try PolicyEnforcer(db: $0, folder: folder).apply() }
    }
}

// The policy is in the `settings` table.
extension DownloadTable {
    func policy() throws -> DownloadPolicy {
        DownloadPolicy(
            downloadsQueued: try db.settings.value(named: "downloadsQueued") ?? false,
            deletesPlayed: try db.settings.value(named: "deletesPlayed") ?? false,
            maximumBytes: try db.settings.value(named: "maximumDownloadedBytes"))
    }

    fileprivate func setPolicy(_ policy: DownloadPolicy) throws {
        try db.settings.set(policy.downloadsQueued, named: "downloadsQueued")
        try db.settings.set(policy.deletesPlayed, named: "deletesPlayed")
        try db.settings.set(policy.maximumBytes, named: "maximumDownloadedBytes")
        db.revisions.noteChange(of: .downloadPolicy, inFeed: FeedTopic.noFeed)
    }
}
