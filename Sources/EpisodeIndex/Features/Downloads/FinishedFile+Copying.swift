import Foundation

extension FinishedFile {
    /// Gives the file a second name in another folder, or a copy if that is on another disk. The name appears only once
    /// the whole content is on disk.
    func copied(to folder: URL) throws -> FinishedFile {
        let partURL = PartFile.newURL(in: folder)
        defer { PartFile.delete(at: partURL) }
        try LibraryError.wrappingFileError(at: folder) {
            try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
            if link(url.path, partURL.path) != 0 { try FileManager.default.copyItem(at: url, to: partURL) }
        }
        guard let part = try PartFile(locking: partURL) else {
            throw LibraryError(.busy, "the download is in use; try again", source: url.path)
        }
        defer { part.unlock() }
        let copy = try part.seal(as: MediaFileName.unusedURL(for: url.lastPathComponent, in: folder))
        try part.rename(to: copy.url)
        return copy
    }
}
