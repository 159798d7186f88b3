import Foundation

/// Follows redirects over any transport, and holds it to the rules that a transport cannot know.
package struct HTTPClient: Sendable {
    package struct Reply: Sendable {
        package let response: TransportResponse
        /// Where the reply came from.
        package let url: URL
        /// The address to use from now on: the end of the permanent redirects with which the chain began.
        package let permanentURL: URL
    }

    package static let userAgent = "EpisodeKit/1.0"
    private static let mostRedirects = 10

    private let transport: any HTTPTransport
    private let gate: HostGate

    package init(transport: any HTTPTransport, requestsPerHost: Int) {
        self.transport = transport
        gate = HostGate(limit: requestsPerHost)
    }

    /// Throws `CancellationError` or ``TransportError``.
    package func get(_ request: TransportRequest, credentials: Credentials? = nil) async throws -> Reply {
        var next = request
        next.url = request.url.separatingCredentials().url
        guard let home = Origin(next.url) else { throw TransportError.unsupported(next.url) }
        let credentials = credentials ?? request.url.separatingCredentials().credentials
        var permanentURL = next.url
        var isPermanent = true
        for _ in 0...Self.mostRedirects {
            next.headers["Authorization"] = home.sharesCredentials(with: next.url) ? credentials?.header : nil
            let response = try await send(next)
            guard [301, 302, 303, 307, 308].contains(response.status) else {
                return Reply(response: response, url: next.url, permanentURL: permanentURL)
            }
            guard let target = response.header("Location").flatMap({ Self.resolve($0, against: next.url) }),
                Origin(target) != nil
            else {
                throw TransportError(
                    .badRedirect, host: next.url.host, reason: "a redirect does not lead to an http or https address")
            }
            next.url = target.separatingCredentials().url
            isPermanent = isPermanent && (response.status == 301 || response.status == 308)
            if isPermanent { permanentURL = next.url }
        }
        throw TransportError(
            .badRedirect, host: home.host, reason: "there are more than \(Self.mostRedirects) redirects")
    }

    private func send(_ request: TransportRequest) async throws -> TransportResponse {
        let host = request.url.host?.lowercased() ?? ""
        try await gate.enter(host)
        defer { gate.leave(host) }
        do {
            let response = try await transport.get(request)
            guard response.body.count <= request.maximumBytes else { throw TransportError.tooLarge(request) }
            return response
        } catch {
            try Task.checkCancellation()
            throw TransportError.wrapping(error, host: host)
        }
    }

    /// Servers send raw spaces and accents. They are escaped here, as `URL` would also escape the existing escapes.
    private static func resolve(_ location: String, against base: URL) -> URL? {
        let allowed = CharacterSet.urlQueryAllowed.union(CharacterSet(charactersIn: "%#[]"))
        return location.addingPercentEncoding(withAllowedCharacters: allowed).flatMap {
            URL(string: $0, relativeTo: base)
        }?.absoluteURL
    }
}
