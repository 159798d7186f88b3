import EpisodeBase
import EpisodeKit
import Foundation

extension PodcastLibrary {
    /// Writes all of ``changes`` to one JSON file, which only its owner may read. It is replaced whole or not at all.
    ///
    /// Downloads, transcripts and the download policy belong to this device, and are not in it.
    /// - Parameters:
    ///   - fileURL: The file.
    ///   - includingPasswords: Whether private feeds' user names and passwords go in. A token in an address always does.
    /// - Throws: ``LibraryError/Code/storageFailed`` if the file cannot be written, and
    ///   ``LibraryError/Code/invalidArgument`` if it is the library's own.
    public func writeBackup(to fileURL: URL, includingPasswords: Bool = false) async throws {
        try await database.writeFile(at: fileURL, isPrivate: true) {
            [credentialStore = configuration.credentialStore] store, file in
            try file.write(
                JSONText.encode(Backup(of: store, includingPasswords: includingPasswords, from: credentialStore)))
        }
    }

    /// Reads a backup, an OPML file, Overcast's extended OPML, or a database of AntennaPod or gPodder into the library.
    /// The format is told from the content, and the file is never changed.
    ///
    /// New feeds are fetched. One that is down is kept, and its state is pending. What the library has set later than the file
    /// stays, and importing twice is harmless.
    /// - Parameters:
    ///   - fileURL: The file, of at most the parser's `limits.maximumBytes`.
    ///   - options: Whether anything is stored, and whether a backup may name feed files.
    ///   - progress: Is called after each feed that is fetched.
    /// - Throws: ``LibraryError/Code/unreadableImport`` for a damaged or unknown file, and
    ///   ``LibraryError/Code/newerFormat`` for a later release's backup. Nothing has then changed.
    @discardableResult
    public func importFile(
        at fileURL: URL, options: ImportOptions = ImportOptions(), progress: RefreshProgress.Handler? = nil
    ) async throws -> ImportReport {
        let file = try await ImportedFile.read(fileURL, parser: configuration.parser)
        try Task.checkCancellation()
        return try await importFile(file, options: options, progress: progress)
    }

    package func importFile(_ file: ImportedFile, options: ImportOptions, progress: RefreshProgress.Handler?)
        async throws -> ImportReport
    {
        if options.isDryRun {
            return try await Importer.rehearse(
                file, on: database.temporaryCopy(), configuration: configuration,
                allowsLocalFiles: options.allowsLocalFiles, progress: progress)
        }
        return try await Importer(
            database: database, downloader: downloader, file: file, allowsLocalFiles: options.allowsLocalFiles
        ).run(progress: progress)
    }

    /// Imports into a temporary copy of an index, or into an empty one if there is no such file.
    package static func rehearse(
        _ file: ImportedFile, onCopyOf indexURL: URL, configuration: Configuration, options: ImportOptions,
        progress: RefreshProgress.Handler?
    ) async throws -> ImportReport {
        let copy = try await DispatchQueue.global().run {
            try IndexFile(url: indexURL).temporaryCopy(migrator: Migrator())
        }
        return try await Importer.rehearse(
            file, on: copy, configuration: configuration, allowsLocalFiles: options.allowsLocalFiles, progress: progress
        )
    }
}
