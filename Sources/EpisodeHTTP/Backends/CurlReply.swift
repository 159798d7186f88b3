#if os(Linux)
    import CEpisodeCurl
    import Foundation

    /// Turns libcurl's callbacks for one exchange into calls to a receiver.
    final class CurlReply {
        private static let mostHeadBytes = 256 << 10
        /// libcurl hands over 16 KiB at a time. Writing larger pieces to a file takes a quarter less time.
        private static let largestPiece = 512 << 10

        /// What has ended the exchange from our side. A callback cannot throw it.
        private(set) var error: (any Error)?
        private(set) var hasDeliveredHead = false
        private let host: String?
        private let receiver: any ResponseReceiver
        private var head = ResponseHead(status: 0)
        private var headByteCount = 0
        private var undeliveredBody = Data()

        init(host: String?, receiver: any ResponseReceiver) {
            self.host = host
            self.receiver = receiver
        }

        /// They do not keep this object alive.
        var callbacks: ek_http_receiver {
            ek_http_receiver(
                header: { bytes, _, count, context in
                    CurlReply.call(context) { try $0.receive(headLine: Data(bytes: bytes, count: count)) } ? count : 0
                },
                body: { bytes, _, count, context in
                    let body = UnsafeRawBufferPointer(start: bytes, count: count).assumingMemoryBound(to: UInt8.self)
                    return CurlReply.call(context) { try $0.receive(body: body) } ? count : 0
                },
                pause: { context in CurlReply.call(context) { try $0.deliverBody() } },
                context: Unmanaged.passUnretained(self).toOpaque())
        }

        /// The head waits for the body's first bytes, as only they show whether the request must be made again.
        func deliverHeadOnce() throws {
            guard !hasDeliveredHead else { return }
            hasDeliveredHead = true
            try receiver.receive(head: head)
        }

        /// Returns whether the exchange may go on.
        private static func call(_ context: UnsafeMutableRawPointer, _ work: (CurlReply) throws -> Void) -> Bool {
            let reply = Unmanaged<CurlReply>.fromOpaque(context).takeUnretainedValue()
            do {
                if reply.error == nil { try work(reply) }
            } catch {
                reply.error = error
            }
            return reply.error == nil
        }

        private func receive(headLine: Data) throws {
            headByteCount += headLine.count
            guard headByteCount <= Self.mostHeadBytes else {
                throw TransportError(
                    .tooLarge, host: host,
                    reason: "the headers are larger than the limit of \(Self.mostHeadBytes) bytes")
            }
            if headLine.starts(with: "HTTP/".utf8) {
                let code = headLine.split(separator: UInt8(ascii: " ")).dropFirst().first?.prefix(3)
                head = ResponseHead(status: code.flatMap { Int(Self.text(of: $0)) } ?? 0)
            } else if let colon = headLine.firstIndex(of: UInt8(ascii: ":")) {
                head.headers.append(Self.text(of: headLine[(colon + 1)...]), named: Self.text(of: headLine[..<colon]))
            }
        }

        private func receive(body: UnsafeBufferPointer<UInt8>) throws {
            try deliverHeadOnce()
            undeliveredBody.append(body)
            if undeliveredBody.count >= Self.largestPiece { try deliverBody() }
        }

        private func deliverBody() throws {
            guard !undeliveredBody.isEmpty else { return }
            try receiver.receive(body: undeliveredBody)
            undeliveredBody.removeAll(keepingCapacity: true)
        }

        private static func text(of bytes: Data) -> String {
            String(decoding: bytes, as: UTF8.self).trimmingCharacters(in: .whitespacesAndNewlines)
        }
    }
#endif
