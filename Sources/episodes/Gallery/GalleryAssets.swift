import EpisodeKit
import Foundation

/// The files that a gallery's page loads. No name comes from a feed.
struct GalleryAssets: Sendable {
    private static let folderName = "assets"
    private static let prefix = "episodes-"

    private let gallery: URL

    init(gallery: URL) throws {
        self.gallery = gallery
        do {
            try FileManager.default.createDirectory(
                at: gallery.appendingPathComponent(Self.folderName), withIntermediateDirectories: true)
        } catch {
            throw OutputFile.failure(error, at: gallery)
        }
    }

    /// Returns the path from the page.
    func add(_ data: Data, as fileExtension: String) throws -> String {
        var hash = StableHash()
        hash.add(data)
        let path = "\(Self.folderName)/\(Self.prefix)\(String(hash.value, radix: 36)).\(fileExtension)"
        try OutputFile.write(data, to: gallery.appendingPathComponent(path))
        return path
    }

    /// Clears away an earlier export's files, and no others.
    func removeAll(except kept: Set<String>) {
        let names =
            (try? FileManager.default.contentsOfDirectory(atPath: gallery.appendingPathComponent(Self.folderName).path))
            ?? []
        for name in names where name.hasPrefix(Self.prefix) && !kept.contains("\(Self.folderName)/\(name)") {
            unlink(gallery.appendingPathComponent("\(Self.folderName)/\(name)").path)
        }
    }
}
