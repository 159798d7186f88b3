import EpisodeHTTP
import Foundation

/// Gets an image's bytes from its server, and keeps them on disk.
struct ArtworkSource: Sendable {
    let disk: DiskCache?
    private let configuration: ArtworkConfiguration
    private let client: HTTPClient

    init(_ configuration: ArtworkConfiguration) {
        self.configuration = configuration
        disk = configuration.cacheFolder.map {
            DiskCache(folder: $0, byteLimit: configuration.maximumDiskBytes, maximumAge: configuration.maximumDiskAge)
        }
        client = HTTPClient(
            transport: configuration.transport, requestsPerHost: configuration.maximumConcurrentDownloads)
    }

    /// Throws `CancellationError` or ``ArtworkError``. While the server is away, an old copy is better than none.
    func download(_ url: URL) async throws -> Data {
        do {
            return try await fetch(url)
        } catch let error as ArtworkError where error.code == .downloadFailed || error.httpStatus ?? 0 >= 500 {
            guard let old = await disk?.data(for: url, evenIfOld: true) else { throw error }
            return old
        }
    }

    private func fetch(_ url: URL) async throws -> Data {
        var request = TransportRequest(url: url, headers: ["User-Agent": configuration.userAgent, "Accept": "image/*"])
        (request.timeout, request.maximumBytes) = (configuration.timeout, configuration.maximumDownloadBytes)
        let response: TransportResponse
        do {
            response = try await client.get(request).response
        } catch let cause as TransportError {
            var error = ArtworkError(.downloadFailed, cause.reason, at: url)
            error.transportError = cause
            throw error
        }
        guard response.status == 200 || response.status == 203 else {
            var error = ArtworkError(.refused, "the server answered \(response.status)", at: url)
            error.httpStatus = response.status
            throw error
        }
        // Servers mislabel images and error pages alike, so only the bytes count.
        guard ImageHeader(response.body).format != nil else {
            throw ArtworkError(
                .notAnImage, "the reply is not an image in a known format, such as JPEG, PNG, GIF or WebP", at: url)
        }
        if response.header("Cache-Control")?.lowercased().contains("no-store") != true {
            await disk?.store(response.body, for: url)
        }
        return response.body
    }
}
