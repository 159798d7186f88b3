import EpisodeHTTP
import EpisodeKit
import Foundation

/// Subscriptions, episodes, playback state and search, in one SQLite file.
///
/// Any number of tasks and processes may use one file at once. Each change is stored whole or not at all, and is on
/// disk when its call returns. Errors are ``LibraryError`` or `CancellationError`.
public final class PodcastLibrary: Sendable {
    /// How a library fetches and reads feeds.
    public struct Configuration: Sendable {
        /// Makes the HTTP requests.
        public var transport: any HTTPTransport = SystemTransport()
        /// Reads the feeds.
        public var parser = FeedParser()
        /// The `User-Agent` header. Publishers count listeners by it, so put your app's name here.
        public var userAgent = HTTPClient.userAgent
        /// The seconds that one request may take. The default is 60.
        public var timeout: TimeInterval = 60
        /// The most bytes that a reply may have once it is decompressed. The default is 128 MiB.
        public var maximumDownloadBytes = 128 << 20
        /// How many feeds one call works on at once. The default is 8.
        public var maximumConcurrentFeeds = 8
        /// How many requests go to one host at once. The default is 4.
        public var maximumRequestsPerHost = 4

        /// Makes the default configuration.
        public init() {}
    }

    let store: Store
    private let configuration: Configuration
    private let client: HTTPClient

    /// Opens the library in a file, which is created, with its folder, if it is missing.
    ///
    /// A file from an earlier release is brought up to date. A newer, foreign or damaged one is left untouched.
    public init(fileURL: URL, configuration: Configuration = Configuration()) throws {
        store = try Store(fileURL: fileURL)
        self.configuration = configuration
        client = HTTPClient(transport: configuration.transport, requestsPerHost: configuration.maximumRequestsPerHost)
    }

    /// Reads the whole file, and throws if it is damaged. A file of up to 32 MiB is checked at every opening.
    public func checkIntegrity() async throws { try await store.read(IndexFile.checkIntegrity) }

    func refresher(_ options: RefreshOptions) -> Refresher {
        Refresher(
            store: store,
            fetcher: FeedFetcher(configuration: configuration, client: client, maximumPages: options.maximumPages),
            options: options)
    }
}
