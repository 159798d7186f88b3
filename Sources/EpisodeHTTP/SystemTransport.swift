import Foundation

/// The default transport: libcurl on Linux, and URLSession on Apple systems. It keeps no cookies and no cache.
public struct SystemTransport: HTTPTransport {
    private let backend = Backend()

    /// Makes a transport. It reuses its connections.
    public init() {}

    /// Sends a request and returns the reply, whatever its status.
    public func get(_ request: TransportRequest) async throws -> TransportResponse {
        guard Origin(request.url) != nil else { throw TransportError.unsupported(request.url) }
        try Task.checkCancellation()
        return try await backend.get(request)
    }
}
