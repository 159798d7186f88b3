import Foundation

/// Adds what every transport needs: following redirects, guarding credentials, and a limit for each host.
package struct HTTPClient: Sendable {
    /// The reply at the end of any redirects.
    package struct Reply: Sendable {
        package let response: TransportResponse
        /// Where the reply came from.
        package let url: URL
        /// The address to use from now on. It follows the redirects up to the first one that is only temporary.
        package let permanentURL: URL
    }

    package static let userAgent = "EpisodeKit/1.1"

    let transport: any HTTPTransport
    let requestsPerHost: Int

    /// - Parameter requestsPerHost: A request waits while so many go to its host, from any client of this process.
    package init(transport: any HTTPTransport, requestsPerHost: Int) {
        self.transport = transport
        self.requestsPerHost = requestsPerHost
    }

    /// Sends a request and follows redirects. The request's limits apply to each of them anew.
    ///
    /// A cookie that a redirect sets is sent on the later hops that it belongs to, and is forgotten after this call.
    /// - Parameters:
    ///   - request: Its `Authorization` and `Cookie` headers, if it has them, are not sent.
    ///   - credentials: Used in place of any in the request's address, and sent only to that address's server.
    ///   - validators: Sent only on a hop to their own address.
    /// - Throws: ``TransportError`` or `CancellationError`, and nothing else.
    package func get(
        _ request: TransportRequest, credentials: Credentials? = nil, validators: Validators? = nil
    ) async throws -> Reply {
        var chain = try RedirectChain(from: request.url, credentials: credentials)
        var request = request
        while true {
            request.url = chain.url
            request.headers["Authorization"] = chain.authorizationHeader
            request.headers["Cookie"] = chain.cookieHeader
            validators?.apply(to: &request)
            let response = try await takingTurn(at: request.url) { try await transport.get(request) }
            // An app's own transport may have ignored the limit.
            guard response.body.count <= request.maximumBytes else { throw TransportError.tooLarge(request) }
            guard RedirectChain.isRedirect(response.status) else {
                return Reply(response: response, url: chain.url, permanentURL: chain.permanentURL)
            }
            try chain.follow(response)
        }
    }

    /// - Throws: ``TransportError`` or `CancellationError`, whatever `exchange` has thrown.
    func takingTurn<Value>(at url: URL, _ exchange: () async throws -> Value) async throws -> Value {
        do {
            return try await RequestLimiter.shared.withTurn(at: url, limit: requestsPerHost, exchange)
        } catch {
            try Task.checkCancellation()
            throw TransportError.wrapping(error, host: url.host?.lowercased())
        }
    }
}
