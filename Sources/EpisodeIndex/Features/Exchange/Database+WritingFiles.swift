import EpisodeKit
import Foundation

extension Database {
    /// Fills a file from one moment's view of the library. The file is replaced whole or not at all.
    func writeFile(
        at fileURL: URL, isPrivate: Bool = false, fill: @escaping @Sendable (Store, OutputFile) throws -> Void
    ) async throws {
        let indexPath = file.url.resolvingSymlinksInPath().path
        let path = fileURL.resolvingSymlinksInPath().path
        guard fileURL.isFileURL, !["", "-wal", "-shm"].contains(where: { path == indexPath + $0 }) else {
            throw LibraryError(.invalidArgument, "this must go to a file other than the index", source: fileURL.path)
        }
        try await read { store in
            do {
                let file = try OutputFile(fileURL, isPrivate: isPrivate)
                try fill(store, file)
                try file.commit()
            } catch let error as FeedError {
                throw LibraryError(.storageFailed, error.reason, source: error.source)
            }
        }
    }
}
