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
    @Sendable public func applyPolicy() async throws {
        try await database.write { try PolicyEnforcer(db: $0, folder: folder).apply() }
    }
}

// The policy is in the `settings` table.
extension DownloadTable {
    func policy() throws -> DownloadPolicy {
        DownloadPolicy(
            downloadsQueued: try setting("downloadsQueued") ?? false,
            deletesPlayed: try setting("deletesPlayed") ?? false,
            maximumBytes: try setting("maximumDownloadedBytes"))
    }

    fileprivate func setPolicy(_ policy: DownloadPolicy) throws {
        try db.replace(into: "settings", ["name": "downloadsQueued", "value": policy.downloadsQueued])
        try db.replace(into: "settings", ["name": "deletesPlayed", "value": policy.deletesPlayed])
        try db.replace(into: "settings", ["name": "maximumDownloadedBytes", "value": policy.maximumBytes])
        db.revisions.noteChange(of: .downloadPolicy, inFeed: FeedTopic.noFeed)
    }

    private func setting<Value: SQLConvertible>(_ name: String) throws -> Value? {
        try db.value("SELECT value FROM settings WHERE name = \(name)")
    }
}
