#if os(Linux)
    import Foundation

    /// Makes requests with libcurl.
    final class CurlBackend: HTTPBackend {
        /// A PEM file of the authorities to trust; nil for libcurl's default.
        private let authoritiesPath: String?
        private let idleSessions = IdleSessions<CurlSession>()

        init(environment: [String: String] = ProcessInfo.processInfo.environment) {
            // The `curl` command reads these two in this order. libcurl itself reads neither.
            let paths = ["CURL_CA_BUNDLE", "SSL_CERT_FILE"].compactMap { environment[$0] }
            authoritiesPath = paths.first { !$0.isEmpty }
        }

        func send(_ request: StreamingRequest, to receiver: any ResponseReceiver) async throws {
            let session =
                try idleSessions.take() ?? CurlSession(authoritiesPath: authoritiesPath, host: request.url.host)
            defer {
                if !session.isCancelled { idleSessions.keep(session) }
            }
            try await withTaskCancellationHandler {
                try await withCheckedThrowingContinuation { continuation in
                    // libcurl blocks, so it must not run on one of the few threads that all tasks share.
                    Thread.detachNewThread {
                        continuation.resume(with: Result { try session.send(request, to: receiver) })
                    }
                }
            } onCancel: {
                session.cancel()
            }
        }
    }
#endif
