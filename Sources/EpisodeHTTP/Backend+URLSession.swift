#if !os(Linux)
    import Foundation

    /// Makes requests with URLSession, set up to keep no state and to follow no redirects.
    final class Backend: Sendable {
        private final class NoRedirects: NSObject, URLSessionTaskDelegate, Sendable {
            func urlSession(
                _ session: URLSession, task: URLSessionTask, willPerformHTTPRedirection response: HTTPURLResponse,
                newRequest request: URLRequest
            ) async -> URLRequest? { nil }
        }

        private static let session: URLSession = {
            let configuration = URLSessionConfiguration.ephemeral
            configuration.urlCache = nil
            configuration.httpCookieStorage = nil
            configuration.httpShouldSetCookies = false
            configuration.httpCookieAcceptPolicy = .never
            configuration.urlCredentialStorage = nil
            return URLSession(configuration: configuration)
        }()

        /// URLSession's own timeout starts again at every packet, so the transfer races a timer.
        func get(_ request: TransportRequest) async throws -> TransportResponse {
            try await withThrowingTaskGroup(of: TransportResponse.self) { group in
                group.addTask { try await Self.transfer(request) }
                group.addTask {
                    try await Task.sleep(for: .seconds(request.boundedTimeout))
                    throw TransportError.timedOut(request)
                }
                defer { group.cancelAll() }
                guard let response = try await group.next() else { throw CancellationError() }
                return response
            }
        }

        private static func transfer(_ request: TransportRequest) async throws -> TransportResponse {
            // A second longer, so that our own timer is the one that ends a silent transfer.
            var outgoing = URLRequest(url: request.url, timeoutInterval: request.boundedTimeout + 1)
            outgoing.allHTTPHeaderFields = request.safeHeaders
            outgoing.httpShouldHandleCookies = false
            do {
                let (bytes, response) = try await session.bytes(for: outgoing, delegate: NoRedirects())
                defer { bytes.task.cancel() }
                guard let response = response as? HTTPURLResponse else { throw URLError(.badServerResponse) }
                var body: [UInt8] = []
                for try await byte in bytes {
                    guard body.count < request.maximumBytes else { throw TransportError.tooLarge(request) }
                    body.append(byte)
                }
                var headers: [String: String] = [:]
                for (name, value) in response.allHeaderFields { headers["\(name)".lowercased()] = "\(value)" }
                return TransportResponse(status: response.statusCode, headers: headers, body: Data(body))
            } catch let error as URLError {
                try Task.checkCancellation()
                // The original error holds the whole address. One made from its code alone does not.
                var failure = TransportError(
                    .connectionFailed, host: request.url.host, reason: URLError(error.code).localizedDescription)
                let untrusted: [URLError.Code] = [
                    .serverCertificateUntrusted, .serverCertificateHasBadDate, .serverCertificateHasUnknownRoot,
                    .serverCertificateNotYetValid,
                ]
                failure.isUntrustedCertificate = untrusted.contains(error.code)
                throw failure
            }
        }
    }
#endif
