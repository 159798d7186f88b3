import EpisodeBase
import Foundation

/// The default transport: libcurl on Linux, and URLSession on Apple systems. It keeps no cookies and no cache.
///
/// An https server must have a certificate for its name from a trusted authority. On Linux, the environment variable
/// `CURL_CA_BUNDLE`, or else `SSL_CERT_FILE`, may name a PEM file of authorities to trust, as it does for `curl`. Where App
/// Transport Security forbids an http request, the same address is asked for with https.
public struct SystemTransport: StreamingHTTPTransport {
    private let backend: any HTTPBackend

    /// Makes a transport that reuses its connections. Its copies share them, and any number of tasks may use it.
    public init() {
        #if os(Linux)
            backend = CurlBackend()
        #else
            backend = URLSessionBackend()
        #endif
    }

    init(backend: any HTTPBackend) {
        self.backend = backend
    }

    /// Sends a request and returns the reply, whatever its status. A redirect is returned, not followed.
    /// - Throws: ``TransportError`` if the address is not http or https, the connection fails, or a limit of the
    ///   request is passed. `CancellationError` if the task is cancelled, which also ends the transfer.
    public func get(_ request: TransportRequest) async throws -> TransportResponse {
        try await ResponseCollector.response(to: request, through: self)
    }

    /// Sends a request, and gives the receiver the reply as it comes. A redirect is handed over, not followed.
    /// - Throws: What ``get(_:)`` throws, or what the receiver has thrown.
    public func send(_ request: StreamingRequest, to receiver: any ResponseReceiver) async throws {
        guard request.url.isWebAddress else { throw TransportError.unsupported(request.url) }
        guard !request.method.isEmpty, request.method.allSatisfy({ $0.isASCII && $0.isUppercase }) else {
            throw TransportError(.unsupportedRequest, host: request.url.host, reason: "a method must be in capitals")
        }
        try Task.checkCancellation()
        var safeRequest = request
        safeRequest.headers = request.headers.withoutControlCharacters
        let watchdog = Watchdog(request, before: receiver)
        do {
            try await withThrowingTaskGroup(of: Void.self) { group in
                group.addTask { [safeRequest] in try await sendAsAllowed(safeRequest, to: watchdog) }
                group.addTask { try await watchdog.watch() }
                defer { group.cancelAll() }
                try await group.next()
            }
        } catch let error as TransportError where watchdog.hasSeenReply {
            throw error.afterReply
        }
    }

    /// The system's refusal comes before any connection is made, so nothing is sent twice.
    private func sendAsAllowed(_ request: StreamingRequest, to receiver: any ResponseReceiver) async throws {
        do {
            try await backend.send(request, to: receiver)
        } catch let error as TransportError where error.isPlainHTTPForbidden {
            guard let secureURL = Address(request.url).withHTTPS?.url else { throw error }
            var request = request
            request.url = secureURL
            try await backend.send(request, to: receiver)
        }
    }
}
