import Foundation

@testable import EpisodeIndex
@testable import EpisodeKit
@testable import EpisodeSync

// A listener's state from elsewhere.
extension Targets {
    /// The input is read as a sync server's actions, as records of changes, and as a backup or an OPML export.
    static func importedFile(_ data: Data) throws {
        if let actions = try? JSONDecoder().decode([EpisodeAction].self, from: data) {
            let position = ServerPlayback(actions, service: .nextcloud).position?.value
            check(position ?? 0 >= 0, "a position is not negative")
            _ = try JSONEncoder().encode(actions)
        }
        if let changes = try? JSONDecoder().decode([LibraryChange].self, from: data) {
            try checkBackup(after: changes, isFromOtherApp: false)
        }
        if let file = try? ImportedFile.read(data, parser: FeedParser()) {
            try checkBackup(after: file.changes, isFromOtherApp: file.format != .backup)
        }
    }

    private static func checkBackup(after changes: [LibraryChange], isFromOtherApp: Bool) throws {
        let db = try database.get()
        try db.execute(script: "BEGIN")
        _ = try ChangeApplier(store: Store(db), isFromOtherApp: isFromOtherApp).apply(changes)
        let backup = try Backup(of: Store(db), includingPasswords: false, from: nil)
        let again = try Backup(json: JSONEncoder().encode(backup))
        check(again.imported.changes == backup.imported.changes, "a backup reads back")
        try db.execute(script: "ROLLBACK")
    }
}
