import EpisodeHTTP
import Foundation

extension LibraryConfiguration {
    /// Makes all of a library's requests: for feeds, files, episodes and sync.
    package var httpClient: HTTPClient {
        HTTPClient(
            transport: transport, requestsPerHost: maximumRequestsPerHost, userAgent: userAgent, timeout: timeout)
    }

    /// The request for an episode's file, whether it is downloaded, streamed or fetched by the app.
    /// - Parameter isAutomatic: Whether a policy has asked for it, and not the listener.
    func mediaRequest(for url: URL, isAutomatic: Bool) -> StreamingRequest {
        // Ranges of a compressed reply would not fit together.
        var request = httpClient.request(for: url, headers: ["Accept": "*/*", "Accept-Encoding": "identity"])
        if isAutomatic {
            request.allowsExpensiveNetworkAccess = downloads.allowsAutomaticOnExpensiveNetworks
            request.allowsConstrainedNetworkAccess = downloads.allowsAutomaticOnConstrainedNetworks
        }
        return request
    }
}
