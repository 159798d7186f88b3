import Foundation

/// Has feed files follow the index's folder when that moves, as an app's container does at each update.
///
/// Their paths are stored whole, and not relative to the folder, so that an index which is moved alone still finds them.
struct FeedFileRelocator {
    private static let settingName = "folder"

    /// With a slash at its end.
    private let folder: String

    init(index: URL) {
        let path = index.resolvingSymlinksInPath().deletingLastPathComponent().path
        folder = path.hasSuffix("/") ? path : path + "/"
    }

    func run(in database: Database) throws {
        guard try database.readBlocking(lastFolder) != folder else { return }
        try database.writeBlocking { store in
            if let oldFolder = try lastFolder(in: store) {
                for record in try store.feeds.records() { try relocate(record, from: oldFolder, in: store) }
            }
            try store.settings.set(folder, named: Self.settingName)
        }
    }

    private func lastFolder(in store: Store) throws -> String? { try store.settings.value(named: Self.settingName) }

    private func relocate(_ record: FeedRecord, from oldFolder: String, in store: Store) throws {
        guard let old = record.source, old.isFileURL, old.path.hasPrefix(oldFolder) else { return }
        let new = FeedLocation.canonical(URL(fileURLWithPath: folder + old.path.dropFirst(oldFolder.count)))
        guard FileManager.default.fileExists(atPath: new.url.path),
            try SubscriptionResolver(store: store).record(at: new.url) == nil
        else {
            return
        }
        try SubscriptionEditor(store: store).relocate(record, to: new)
    }
}
