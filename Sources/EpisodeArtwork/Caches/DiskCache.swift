import Foundation

/// Keeps downloads in a folder, one file each. The files' dates are their last use, so there is no index to damage.
/// A failure of the disk only makes a miss, and files that are not the cache's are left alone.
final class DiskCache: @unchecked Sendable {
    private static let draftExtension = "artwork-draft"

    private let folder: URL
    private let byteLimit: Int
    private let maximumAge: TimeInterval
    private let queue = DispatchQueue(label: "EpisodeArtwork.disk")
    private lazy var files = survey()

    init(folder: URL, byteLimit: Int, maximumAge: TimeInterval) {
        self.folder = folder
        self.byteLimit = byteLimit
        self.maximumAge = maximumAge
    }

    func data(for url: URL, evenIfOld: Bool = false) async -> Data? {
        await perform { [self] in
            let name = DiskEntry.fileName(for: url)
            _ = files.value(for: name)
            guard let file = try? Data(contentsOf: location(name)),
                let entry = DiskEntry.decode(file, from: url)
            else {
                delete(name)
                return nil
            }
            recordUse(of: name, size: file.count)
            return evenIfOld || entry.age < maximumAge ? entry.image : nil
        }
    }

    func store(_ image: Data, for url: URL) async {
        let file = DiskEntry.encode(image, from: url)
        await perform { [self] in
            let name = DiskEntry.fileName(for: url)
            let draft = location(UUID().uuidString + "." + Self.draftExtension)
            _ = files.value(for: name)
            guard file.count <= byteLimit else { return }
            // The system may empty a caches folder at any time.
            try? FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
            // A private feed's addresses are secrets.
            guard (try? file.write(to: draft)) != nil, chmod(draft.path, 0o600) == 0,
                rename(draft.path, location(name).path) == 0
            else {
                return _ = unlink(draft.path)
            }
            recordUse(of: name, size: file.count)
        }
    }

    func remove(_ url: URL) async { await perform { [self] in delete(DiskEntry.fileName(for: url)) } }

    func removeAll() async {
        await perform { [self] in
            for file in contents() where file.pathExtension == DiskEntry.fileExtension {
                delete(file.lastPathComponent)
            }
        }
    }

    private func recordUse(of name: String, size: Int) {
        try? FileManager.default.setAttributes([.modificationDate: Date()], ofItemAtPath: location(name).path)
        for evicted in files.insert((), for: name, cost: size) { delete(evicted) }
    }

    private func delete(_ name: String) {
        files.remove(name)
        unlink(location(name).path)
    }

    /// Finds the entries of earlier runs, and clears away what a killed one left half written.
    private func survey() -> LRUCache<String, Void> {
        var found: [(name: String, size: Int, used: Date)] = []
        for file in contents() {
            if file.pathExtension == Self.draftExtension { unlink(file.path) }
            guard file.pathExtension == DiskEntry.fileExtension,
                let facts = try? file.resourceValues(forKeys: [.fileSizeKey, .contentModificationDateKey])
            else { continue }
            found.append((file.lastPathComponent, facts.fileSize ?? 0, facts.contentModificationDate ?? .distantPast))
        }
        var files = LRUCache<String, Void>(costLimit: byteLimit)
        for file in found.sorted(by: { $0.used < $1.used }) {
            for evicted in files.insert((), for: file.name, cost: file.size) { unlink(location(evicted).path) }
        }
        return files
    }

    private func contents() -> [URL] {
        (try? FileManager.default.contentsOfDirectory(at: folder, includingPropertiesForKeys: nil)) ?? []
    }

    private func location(_ name: String) -> URL { folder.appendingPathComponent(name, isDirectory: false) }

    private func perform<Value: Sendable>(_ work: @escaping @Sendable () -> Value) async -> Value {
        await withCheckedContinuation { continuation in queue.async { continuation.resume(returning: work()) } }
    }
}
