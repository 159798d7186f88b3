import Foundation

/// Has feed files follow the index's folder when that moves, as an app's container does at each update.
///
/// Their paths are stored whole, and not relative to the folder, so that an index which is moved alone still finds them.
struct FeedFileRelocator {
    private static let settingName = "folder"

    private let db: Connection
    /// With a slash at its end.
    private let folder: String

    init(db: Connection, index: URL) {
        self.db = db
        let path = index.resolvingSymlinksInPath().deletingLastPathComponent().path
        folder = path.hasSuffix("/") ? path : path + "/"
    }

    func run() throws {
        guard try lastFolder() != folder else { return }
        try db.writeTransaction {
            if let oldFolder = try lastFolder() {
                for record in try db.feeds.records() { try relocate(record, from: oldFolder) }
            }
            try db.settings.set(folder, named: Self.settingName)
            try db.revisions.storeChangedTopics()
        }
    }

    private func lastFolder() throws -> String? { try db.settings.value(named: Self.settingName) }

    private func relocate(_ record: FeedRecord, from oldFolder: String) throws {
        guard let old = record.source, old.isFileURL, old.path.hasPrefix(oldFolder) else { return }
        let new = FeedLocation.canonical(URL(fileURLWithPath: folder + old.path.dropFirst(oldFolder.count)))
        guard FileManager.default.fileExists(atPath: new.url.path), try db.feeds.record(at: new.url) == nil else {
            return
        }
        try db.feeds.setLocation(new, of: record.key)
    }
}
