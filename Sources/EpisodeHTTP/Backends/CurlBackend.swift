#if os(Linux)
    import Foundation

    /// Makes requests with libcurl. It keeps idle sessions, so that a later request can reuse their connections.
    final class CurlBackend: HTTPBackend, @unchecked Sendable {
        private static let mostIdleSessions = 16

        /// A PEM file of the authorities to trust; nil for libcurl's default.
        private let authoritiesPath: String?
        private let lock = NSLock()
        private var idleSessions: [CurlSession] = []

        init(environment: [String: String] = ProcessInfo.processInfo.environment) {
            // The `curl` command reads these two in this order. libcurl itself reads neither.
            let paths = ["CURL_CA_BUNDLE", "SSL_CERT_FILE"].compactMap { environment[$0] }
            authoritiesPath = paths.first { !$0.isEmpty }
        }

        func send(_ request: StreamingRequest, to receiver: any ResponseReceiver) async throws {
            guard let session = takeIdleSession() ?? CurlSession(authoritiesPath: authoritiesPath) else {
                throw TransportError(
                    .connectionFailed, host: request.url.host, reason: "libcurl 7.68 or later is not installed")
            }
            defer { keepForReuse(session) }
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

        private func takeIdleSession() -> CurlSession? {
            lock.withLock { idleSessions.popLast() }
        }

        private func keepForReuse(_ session: CurlSession) {
            guard !session.isCancelled else { return }
            lock.withLock {
                if idleSessions.count < Self.mostIdleSessions { idleSessions.append(session) }
            }
        }
    }
#endif
