#if os(Linux)
    import CEpisodeCurl
    import Foundation

    /// Runs each transfer on a thread of its own, since libcurl blocks, and reuses sessions for their connections.
    final class Backend: @unchecked Sendable {
        private final class Session: @unchecked Sendable {
            let handle: OpaquePointer

            init?() {
                guard let handle = ek_http_open() else { return nil }
                self.handle = handle
            }

            deinit { ek_http_close(handle) }
        }

        private let lock = NSLock()
        private var idle: [Session] = []

        func get(_ request: TransportRequest) async throws -> TransportResponse {
            guard let session = lock.withLock({ idle.popLast() }) ?? Session() else {
                throw TransportError(
                    .connectionFailed, host: request.url.host, reason: "libcurl 7.68 or later is not installed")
            }
            defer {
                lock.withLock { if idle.count < 16, !ek_http_is_cancelled(session.handle) { idle.append(session) } }
            }
            return try await withTaskCancellationHandler {
                try await withCheckedThrowingContinuation { continuation in
                    Thread.detachNewThread {
                        continuation.resume(with: Result { try Self.perform(request, in: session) })
                    }
                }
            } onCancel: {
                ek_http_cancel(session.handle)
            }
        }

        private static func perform(_ request: TransportRequest, in session: Session) throws -> TransportResponse {
            let headers = request.safeHeaders.map { "\($0.key): \($0.value)" }.joined(separator: "\n")
            let result = ek_http_get(
                session.handle, request.url.absoluteString, headers, Int(request.boundedTimeout * 1000),
                max(request.maximumBytes, 0))
            let (head, body) = (take(result.head), take(result.body))
            switch result.outcome {
            case EK_HTTP_DONE: return TransportResponse(status: result.status, headers: fields(in: head), body: body)
            case EK_HTTP_CANCELLED: throw CancellationError()
            case EK_HTTP_TIMED_OUT: throw TransportError.timedOut(request)
            case EK_HTTP_TOO_LARGE: throw TransportError.tooLarge(request)
            default:
                throw TransportError(.connectionFailed, host: request.url.host, reason: String(cString: result.reason))
            }
        }

        private static func take(_ buffer: ek_http_buffer) -> Data {
            buffer.bytes.map { Data(bytesNoCopy: $0, count: buffer.count, deallocator: .free) } ?? Data()
        }

        private static func fields(in head: Data) -> [String: String] {
            var fields: [String: String] = [:]
            for line in head.split(separator: 0x0A).dropFirst() {
                guard let colon = line.firstIndex(of: 0x3A) else { continue }
                let name = String(decoding: line[..<colon], as: UTF8.self).lowercased()
                fields[name] =
                    fields[name]
                    ?? String(decoding: line[(colon + 1)...], as: UTF8.self).trimmingCharacters(
                        in: .whitespacesAndNewlines)
            }
            return fields
        }
    }
#endif
