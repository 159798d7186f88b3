import EpisodeBase
import Foundation

extension Database {
    /// As ``write(_:)``, for a change that may discard downloads. Their files are deleted after the commit.
    func writeAndDeleteFiles<Value: Sendable>(_ body: @escaping @Sendable (Store) throws -> Value) async throws -> Value
    {
        let value = try await write(body)
        try await deleteDiscardedFiles()
        return value
    }

    /// A file that cannot be deleted keeps its row, as does one that a kill leaves, and is tried again the next time.
    private func deleteDiscardedFiles() async throws {
        let discarded = try await readIgnoringCancellation { store in
            try store.downloads.discardedRecords().map { record in
                // A folder that the caller has chosen is theirs. And the episode may have been fetched again since.
                let isSpared = try record.isInChosenFolder || record.file.map(store.downloads.isListed) == true
                var record = record
                if isSpared { record.file = nil }
                return record
            }
        }
        guard !discarded.isEmpty else { return }
        let deleted = await DispatchQueue.global().run { discarded.filter(Self.deleteFiles) }
        // A write wakes every observer, so none is made for nothing.
        guard !deleted.isEmpty else { return }
        try await writeIfAllowed { try deleted.forEach($0.downloads.forget) }
    }

    /// Returns whether they are gone. The part goes first, so that it cannot become the finished file in between.
    private static func deleteFiles(of record: DownloadRecord) -> Bool {
        PartFile.delete(at: record.partURL)
        do {
            try record.file?.deleteIfUnchanged()
            return true
        } catch {
            return false
        }
    }
}
