import Foundation

/// Downloads, decodes and caches images of any type. Use one for the whole app, from any thread.
///
/// No call waits for the disk, the network or a decoder on the caller's thread. Requests for one address share one
/// download, which is cancelled when the last of them is.
public final class ArtworkLoader<Image: Sendable>: Sendable {
    private let coordinator: Coordinator<Image>

    /// Makes a loader.
    /// - Parameters:
    ///   - configuration: How images are downloaded and cached.
    ///   - cost: The bytes that an image takes in memory. The default is four for each pixel of the target size, else
    ///     of the image's own size.
    ///   - decode: Makes an image from a file's bytes, no larger than is needed to fill the target size, if there is
    ///     one. It is never called on the main thread.
    public init(
        configuration: ArtworkConfiguration = ArtworkConfiguration(), cost: (@Sendable (Image) -> Int)? = nil,
        decode: @escaping @Sendable (_ data: Data, _ targetSize: PixelSize?) throws -> Image?
    ) {
        coordinator = Coordinator(configuration) { data, targetSize in
            try decode(data, targetSize).map { ($0, cost?($0) ?? Self.estimatedCost(of: data, targetSize: targetSize)) }
        }
    }

    /// What is known of an image right now. Nothing is loaded.
    public func state(for url: URL, targetSize: PixelSize? = nil) -> ArtworkState<Image> {
        coordinator.state(for: url, targetSize: targetSize)
    }

    /// The image from memory, from disk or from its server, ahead of all prefetches.
    ///
    /// Throws ``ArtworkError``, at once if the address has failed a short while ago, or `CancellationError`.
    public func image(for url: URL, targetSize: PixelSize? = nil) async throws -> Image {
        let ticket = Coordinator<Image>.Ticket.request(UUID())
        return try await withTaskCancellationHandler {
            try await withCheckedThrowingContinuation {
                coordinator.join(url, ticket: ticket, waiter: .init(targetSize: targetSize, continuation: $0))
            }
        } onCancel: {
            coordinator.leave(url, ticket: ticket)
        }
    }

    /// Loads images that will soon be shown, whenever no visible one is waiting.
    public func prefetch(_ urls: [URL], targetSize: PixelSize? = nil) {
        for url in urls {
            coordinator.join(
                url, ticket: .prefetch(targetSize), waiter: .init(targetSize: targetSize, continuation: nil))
        }
    }

    /// Takes back ``prefetch(_:targetSize:)``. A download goes on if a visible row wants it too.
    public func cancelPrefetching(_ urls: [URL], targetSize: PixelSize? = nil) {
        for url in urls { coordinator.leave(url, ticket: .prefetch(targetSize)) }
    }

    /// Lets every address that has failed be tried again now, as when the network has come back.
    public func forgetFailures() { coordinator.forgetFailures() }

    /// The bytes of decoded images that are kept in memory.
    public var memoryBytes: Int { coordinator.memoryCost }

    /// Empties the memory cache, as after a memory warning.
    public func clearMemoryCache() { coordinator.forgetImages() }

    /// Empties the disk cache.
    public func clearDiskCache() async { await coordinator.source.disk?.removeAll() }

    private static func estimatedCost(of data: Data, targetSize: PixelSize?) -> Int {
        guard let size = targetSize ?? PixelSize(imageData: data) else { return data.count * 10 }
        let bytes = Int(min(abs(Double(size.width) * Double(size.height) * 4), Double(Int32.max)))
        // Without a target, the closure may well keep the file's bytes as they are.
        return targetSize == nil ? max(bytes, data.count) : bytes
    }
}
