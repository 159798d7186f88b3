#if os(Linux)
    import CEpisodeCurl
    import Foundation

    /// A libcurl handle with its open connections. It makes one request at a time, and any thread may cancel it.
    final class CurlSession: @unchecked Sendable {
        private let handle: OpaquePointer
        private let authoritiesPath: String?

        /// Fails if libcurl cannot be loaded.
        init?(authoritiesPath: String?) {
            guard let handle = ek_http_open() else { return nil }
            self.handle = handle
            self.authoritiesPath = authoritiesPath
        }

        deinit { ek_http_close(handle) }

        var isCancelled: Bool { ek_http_is_cancelled(handle) }

        /// Ends the current request, and every later one.
        func cancel() { ek_http_cancel(handle) }

        /// Blocks the thread until the whole reply has come.
        /// - Throws: ``TransportError`` or `CancellationError`.
        func get(_ request: TransportRequest) throws -> TransportResponse {
            let headerLines = request.safeHeaders.map { "\($0.key): \($0.value)" }.joined(separator: "\n")
            let milliseconds = Int(request.boundedTimeout * 1000)
            let result = ek_http_get(
                handle, request.url.absoluteString, headerLines, authoritiesPath, milliseconds,
                max(request.maximumBytes, 0))
            // Both buffers are ours to free, whatever the outcome.
            let head = Self.takeOwnership(of: result.head)
            let body = Self.takeOwnership(of: result.body)
            switch result.outcome {
            case EK_HTTP_DONE:
                return TransportResponse(status: result.status, headers: Self.headers(in: head), body: body)
            case EK_HTTP_CANCELLED:
                throw CancellationError()
            case EK_HTTP_TIMED_OUT:
                throw TransportError.timedOut(request)
            case EK_HTTP_TOO_LARGE:
                throw TransportError.tooLarge(request)
            default:
                var error = TransportError(
                    .connectionFailed, host: request.url.host, reason: String(cString: result.reason))
                error.isUntrustedCertificate = result.outcome == EK_HTTP_UNTRUSTED
                throw error
            }
        }

        private static func takeOwnership(of buffer: ek_http_buffer) -> Data {
            guard let bytes = buffer.bytes else { return Data() }
            return Data(bytesNoCopy: bytes, count: buffer.count, deallocator: .free)
        }

        /// The names are in lower case. Of a repeated header, the first value is kept; but every
        /// `Set-Cookie` counts, so those are joined as URLSession joins them.
        private static func headers(in head: Data) -> [String: String] {
            var headers: [String: String] = [:]
            let linesAfterStatus = head.split(separator: UInt8(ascii: "\n")).dropFirst()
            for line in linesAfterStatus {
                guard let colon = line.firstIndex(of: UInt8(ascii: ":")) else { continue }
                let name = String(decoding: line[..<colon], as: UTF8.self).lowercased()
                let value = String(decoding: line[(colon + 1)...], as: UTF8.self)
                    .trimmingCharacters(in: .whitespacesAndNewlines)
                if headers[name] == nil {
                    headers[name] = value
                } else if name == "set-cookie" {
                    headers[name]?.append(", " + value)
                }
            }
            return headers
        }
    }
#endif
