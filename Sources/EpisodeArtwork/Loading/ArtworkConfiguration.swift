import EpisodeHTTP
import Foundation

/// How an ``ArtworkLoader`` downloads and caches.
public struct ArtworkConfiguration: Sendable {
    /// The folder of the disk cache; nil for none. It is created when it is needed.
    public var cacheFolder: URL?
    /// The most bytes of downloads to keep on disk. The default is 256 MiB.
    public var maximumDiskBytes = 256 * 1024 * 1024
    /// The most bytes of decoded images to keep in memory. The default is 64 MiB.
    public var maximumMemoryBytes = 64 * 1024 * 1024
    /// The seconds for which a download is reused from disk, as a show may replace its cover. The default is 30 days.
    public var maximumDiskAge: TimeInterval = 30 * 86_400
    /// The most bytes that one image may have. The default is 32 MiB.
    public var maximumDownloadBytes = 32 * 1024 * 1024
    /// How many downloads run at once. Prefetches leave one of them free for visible rows. The default is 6.
    public var maximumConcurrentDownloads = 6
    /// The seconds that one request may take. The default is 60.
    public var timeout: TimeInterval = 60
    /// The seconds for which an address that has failed is not asked for again. The default is 300.
    public var retryInterval: TimeInterval = 300
    /// The `User-Agent` header.
    public var userAgent = HTTPClient.defaultUserAgent
    /// Makes the HTTP requests.
    public var transport: any HTTPTransport = SystemTransport()
    /// Whether an image may come from the local network. The default is false, as a feed on the internet could otherwise
    /// make the app call a router. Give local feeds a loader of their own with this on, and with another ``cacheFolder``.
    public var reachesLocalNetwork = false
    package var localNetwork = LocalNetwork.standard
    /// How many downloads go to one host at once, apart from the process's other requests. With nil, they all count.
    package var separateRequestsPerHost: Int?

    /// The default configuration. Without a `cacheFolder`, images are cached in memory only.
    public init(cacheFolder: URL? = nil) { self.cacheFolder = cacheFolder }
}
