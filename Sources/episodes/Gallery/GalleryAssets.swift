import EpisodeKit
import Foundation

/// The files that a gallery's page loads. No name comes from a feed.
struct GalleryAssets: Sendable {
    private static let folderName = "assets"
    private static let prefix = "episodes-"

    private let gallery: URL

    init(gallery: URL) throws {
        self.gallery = gallery
        if FileManager.default.fileExists(atPath: gallery.path),
            !FileManager.default.fileExists(atPath: gallery.path + "/.")
        {
            throw CommandError("\(gallery.path): this is a file, and a gallery is a folder")
        }
        do {
            try FileManager.default.createDirectory(
                at: gallery.appendingPathComponent(Self.folderName), withIntermediateDirectories: true)
        } catch {
            throw OutputFile.failure(error, at: gallery)
        }
    }

    /// Names the file for its source if it has one, else for its content. Returns the path from the page.
    func add(_ data: Data, as fileExtension: String, from source: URL? = nil) throws -> String {
        let hash = source.map { StableHash.of($0.absoluteString) } ?? StableHash.of(data: data)
        let path = Self.path(hash: hash, fileExtension: fileExtension)
        try OutputFile.write(data, to: gallery.appendingPathComponent(path))
        return path
    }

    /// What an earlier export saved from a source.
    func earlierCopy(of source: URL, as fileExtension: String) -> Data? {
        try? Data(
            contentsOf: gallery.appendingPathComponent(
                Self.path(hash: StableHash.of(source.absoluteString), fileExtension: fileExtension)))
    }

    private static func path(hash: UInt64, fileExtension: String) -> String {
        "\(folderName)/\(prefix)\(String(hash, radix: 36)).\(fileExtension)"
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
