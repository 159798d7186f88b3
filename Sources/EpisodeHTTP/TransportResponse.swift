import Foundation

/// The whole of a server's reply. A redirect or an error status is a reply like any other.
public struct TransportResponse: Sendable, Hashable {
    /// The HTTP status code, such as 200.
    public var status: Int
    /// The headers, with names in any letter case. Look one up with ``header(_:)``.
    public var headers: [String: String]
    /// The body, decompressed.
    public var body: Data

    /// Makes a reply for a transport of your own to return.
    public init(status: Int, headers: [String: String] = [:], body: Data = Data()) {
        self.status = status
        self.headers = headers
        self.body = body
    }

    /// A header's value, whatever the letter case of its name; nil if the reply has no such header.
    public func header(_ name: String) -> String? { head.headers[name] }
}

// The package works with a `ResponseHead`. The dictionary is only what an `HTTPTransport` returns.
extension TransportResponse {
    /// The names are put in lower case. Of a repeated header the first value is kept; but every `Set-Cookie` counts, so
    /// those are joined as URLSession joins them.
    init(_ head: ResponseHead) {
        let pairs = head.headers.fields.map { ($0.name.lowercased(), $0.value) }
        self.init(status: head.status, headers: Dictionary(pairs) { first, _ in first })
        let cookies = head.headers.values(named: "Set-Cookie")
        if !cookies.isEmpty { headers["set-cookie"] = cookies.joined(separator: ", ") }
    }

    var head: ResponseHead { ResponseHead(status: status, headers: TransportHeaders(headers)) }
}
