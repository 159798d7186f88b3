import EpisodeBase
import Foundation

/// Gathers a streamed reply in memory, up to a size limit.
struct ResponseCollector: ResponseReceiver {
    private let host: String?
    private let maximumBytes: Int
    private let response = Guarded(TransportResponse(status: 0))

    init(host: String?, maximumBytes: Int) {
        self.host = host
        self.maximumBytes = maximumBytes
    }

    var collected: TransportResponse { response.withLock { $0 } }

    static func response(to request: TransportRequest, through transport: some StreamingHTTPTransport) async throws
        -> TransportResponse
    {
        let collector = ResponseCollector(host: request.url.host, maximumBytes: request.maximumBytes)
        try await transport.send(StreamingRequest(request), to: collector)
        return collector.collected
    }

    func receive(head: ResponseHead) throws {
        // A 304 states the length of a body that it does not have.
        if head.status != 304, let length = head.bodyLength, length > max(maximumBytes, 0) {
            throw TransportError.tooLarge(host, limit: maximumBytes)
        }
        response.withLock { $0 = TransportResponse(head) }
    }

    func receive(body: Data) throws {
        try response.withLock { response in
            guard response.body.count + body.count <= maximumBytes else {
                throw TransportError.tooLarge(host, limit: maximumBytes)
            }
            response.body.append(body)
        }
    }
}
