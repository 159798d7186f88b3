import EpisodeHTTP
import Foundation

/// Keeps an app's store in step with the writer's transactions.
///
/// New credentials are saved under a new key before the commit, and old ones are removed after it. So a failure or a
/// kill may leave an unused entry in the store, but never a feed with a wrong password or none.
///
/// It is used only on the writer's queue.
final class CredentialKeeper: @unchecked Sendable {
    private let store: any CredentialStore
    /// Those that the current transaction has saved, or has taken from a feed.
    private var keysInDoubt: [String] = []

    init(store: any CredentialStore) { self.store = store }

    /// Returns what the index is to hold in place of `access`.
    func keep(_ access: FeedAccess?) throws -> FeedAccess? {
        guard let credentials = access?.knownCredentials else { return access }
        let key = UUID().uuidString
        do {
            try store.save(credentials, forKey: key)
        } catch {
            throw LibraryError(credentialStoreError: error)
        }
        keysInDoubt.append(key)
        return .storeKey(key)
    }

    /// Call it before a feed's credentials are replaced, or the feed is deleted.
    func releaseCredentials(ofFeed feed: RowKey, in db: Connection) throws {
        keysInDoubt += try db.values("SELECT credential_key FROM feeds WHERE key = \(feed)", as: String.self)
    }

    /// Call it after a commit or a rollback, whose outcome stands whatever happens here. What cannot be removed now is
    /// tried again after the next one.
    func removeUnusedCredentials(in db: Connection) {
        keysInDoubt.removeAll { key in
            do {
                let isUsed = try db.hasRows("SELECT 1 FROM feeds WHERE credential_key = \(key)")
                if !isUsed { try store.removeCredentials(forKey: key) }
                return true
            } catch {
                return false
            }
        }
    }

    /// Moves the passwords that are in the file to the store, and leaves no trace of them.
    func takePasswords(from db: Connection) throws {
        guard try db.hasRows("SELECT 1 FROM feeds WHERE user IS NOT NULL") else { return }
        // Free pages may hold earlier copies. This comes first, so that it is done again after a kill.
        try db.execute(script: "VACUUM; PRAGMA secure_delete = ON")
        defer { removeUnusedCredentials(in: db) }
        try db.writeTransaction {
            for record in try Store(db).feeds.records() where record.access?.knownCredentials != nil {
                try db.update("feeds", set: FeedAccess.columns(for: keep(record.access)), where: "key = \(record.key)")
            }
        }
        try db.run("PRAGMA secure_delete = FAST")
        try Checkpointer(for: db).eraseLog()
    }
}
