import EpisodeBase
import EpisodeHTTP
import EpisodeKit
import Foundation

/// Subscriptions, episodes, playback state and search, in one SQLite file.
///
/// Any number of tasks and processes may use one file at once. Each change is stored whole or not at all, and is on
/// disk when its call returns. Reads go on during a write and beside each other, and stop when their task is cancelled.
/// Errors are ``LibraryError`` or `CancellationError`.
public final class PodcastLibrary: Sendable {
    /// How a library opens its file, and fetches and reads feeds.
    public struct Configuration: Sendable {
        /// Makes the HTTP requests.
        public var transport: any HTTPTransport = SystemTransport()
        /// Reads the feeds.
        public var parser = FeedParser()
        /// The `User-Agent` header. Publishers count listeners by it, so put your app's name here.
        public var userAgent = HTTPClient.defaultUserAgent
        /// The seconds that one request may take, and for which an episode's download may stall. The default is 60.
        public var timeout: TimeInterval = 60
        /// The most bytes that a reply may have once it is decompressed. The default is 128 MiB.
        public var maximumDownloadBytes = 128 << 20
        /// How many feeds one call works on at once. The default is 8.
        public var maximumConcurrentFeeds = 8
        /// How many requests go to one host at once, counting all of this process's feeds, artwork and downloads.
        /// Downloads leave one free for the others. The default is 4.
        public var maximumRequestsPerHost = 4
        /// Where and how episodes are downloaded.
        public var downloads = DownloadConfiguration()
        /// Where ``PodcastLibrary/findFeeds(for:)`` asks for the feed behind an Apple Podcasts link. Nil, the default, is
        /// Apple's own service.
        public var appleLookupURL: URL?
        /// Where private feeds' user names and passwords are kept. Nil, the default, is the index file.
        ///
        /// Opening a file for writing moves those that it holds to the store. A token in a feed's address stays in the file.
        public var credentialStore: (any CredentialStore)?
        /// Whether the file is only read, as by a widget or in a folder that cannot be written. The default is false.
        ///
        /// The file must exist and is never changed; a call that would change it throws ``LibraryError/Code/readOnly``.
        /// Other processes' changes are seen and can be observed. The exception is a file from an earlier release,
        /// which is read from an upgraded temporary copy.
        public var isReadOnly = false

        /// Makes the default configuration.
        public init() {}
    }

    let database: Database
    package let configuration: Configuration
    let downloader: FeedDownloader

    /// Opens the library in a file, without blocking the caller's thread.
    ///
    /// A missing file is created, with its folder. A file from an earlier release is upgraded, whole or not at all:
    /// if the task is cancelled, the disk is full or the process is killed, it stays as it was.
    /// - Parameters:
    ///   - fileURL: The file, which should be on a local disk.
    ///   - configuration: How the file is opened, and feeds are fetched and read.
    ///   - progress: Is called only while a file is upgraded.
    /// - Throws: ``LibraryError/Code/newerFormat``, ``LibraryError/Code/foreignFile`` or
    ///   ``LibraryError/Code/damagedFile`` for a file that is then left untouched, and
    ///   ``LibraryError/Code/storageFailed`` if it cannot be read or written.
    public static func open(
        fileURL: URL, configuration: Configuration = Configuration(), progress: MigrationProgress.Handler? = nil
    ) async throws -> PodcastLibrary {
        try await DispatchQueue(label: "EpisodeIndex.opening").runCancellable { cancellation in
            let migrator = Migrator(progress: progress, cancellation: cancellation)
            return try PodcastLibrary(fileURL: fileURL, configuration: configuration, migrator: migrator)
        }
    }

    /// Opens the library as ``open(fileURL:configuration:progress:)`` does, but on the caller's thread. That can take
    /// seconds, when the file has to be upgraded or another process is doing so.
    public convenience init(fileURL: URL, configuration: Configuration = Configuration()) throws {
        try self.init(fileURL: fileURL, configuration: configuration, migrator: Migrator())
    }

    private init(fileURL: URL, configuration: Configuration, migrator: Migrator) throws {
        let file = try IndexFile(url: fileURL)
        if configuration.isReadOnly {
            database = try Database(reading: file, migrator: migrator)
        } else {
            database = try Database(writing: file, migrator: migrator, credentialStore: configuration.credentialStore)
        }
        self.configuration = configuration
        downloader = FeedDownloader(configuration: configuration)
    }

    /// Whether an existing file could be opened for writing.
    package static func canWrite(to fileURL: URL) -> Bool { (try? IndexFile(url: fileURL))?.isWritable ?? false }

    /// Throws unless a change could be stored.
    package func checkIsWritable() throws { try database.checkIsWritable() }

    /// Waits for the reads and writes that are under way, ends all observations, and closes the file.
    ///
    /// The file then holds every change by itself and can be copied, unless another process is in the middle of using
    /// it. Later calls throw ``LibraryError/Code/closed``; closing again does nothing. No change is lost if a library
    /// is never closed: it is then in the `-wal` file beside the index.
    /// - Throws: ``LibraryError/Code/storageFailed`` if the disk has no room for that. The library is closed all the
    ///   same.
    public func close() async throws { try await database.close() }

    /// Stops writing, so that iOS can suspend an app whose index is in an App Group. It ends one that holds a lock there.
    ///
    /// This stops the downloads, and returns once they and the writes that are under way have ended. Until
    /// ``resumeWrites()``, a call that would write throws ``LibraryError/Code/suspended`` and changes nothing. Reads and
    /// observations go on, and so do other processes' writes.
    public func suspendWrites() async { await database.suspendWrites() }

    /// Allows writes again, however often they were suspended. ``Downloads/keepRunning()`` goes on by itself.
    public func resumeWrites() { database.resumeWrites() }

    /// Reads the whole file. A file of up to 32 MiB is also checked at every opening.
    /// - Throws: ``LibraryError/Code/damagedFile`` if it is damaged.
    public func checkIntegrity() async throws { try await database.read { try $0.checkIntegrity() } }
}
