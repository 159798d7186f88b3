import Foundation

/// Makes one HTTP GET. Replace ``SystemTransport`` with your own to add a proxy, logging or a test double.
public protocol HTTPTransport: Sendable {
    /// Sends a request and returns the reply, whatever its status.
    ///
    /// Do not follow redirects: the caller does, so that it can keep credentials from other hosts. Decompress the
    /// body, keep to the request's limits, and stop when the task is cancelled.
    func get(_ request: TransportRequest) async throws -> TransportResponse
}

/// What a transport is asked to get.
public struct TransportRequest: Sendable, Hashable {
    /// An http or https address without a user name or password.
    public var url: URL
    /// The headers to send.
    public var headers: [String: String]
    /// The seconds that the whole exchange may take.
    public var timeout: TimeInterval = 60
    /// The most bytes that the body may have once it is decompressed.
    public var maximumBytes = 128 << 20

    /// Makes a request.
    public init(url: URL, headers: [String: String] = [:]) {
        self.url = url
        self.headers = headers
    }

    /// A line break in a header would start another, so such a header is not sent.
    var safeHeaders: [String: String] {
        headers.filter { ($0.key + $0.value).utf8.allSatisfy { $0 >= 0x20 && $0 != 0x7F } }
    }

    /// Zero would mean no limit at all.
    var boundedTimeout: TimeInterval { timeout >= 0.001 ? min(timeout, 1_000_000) : 0.001 }
}

/// What a server answered.
public struct TransportResponse: Sendable, Hashable {
    /// The status code.
    public var status: Int
    /// The headers, with names in any letter case.
    public var headers: [String: String]
    /// The body, decompressed.
    public var body: Data

    /// Makes a reply.
    public init(status: Int, headers: [String: String] = [:], body: Data = Data()) {
        self.status = status
        self.headers = headers
        self.body = body
    }

    /// A header's value, whatever the letter case of its name.
    public func header(_ name: String) -> String? { headers.first { $0.key.lowercased() == name.lowercased() }?.value }
}
