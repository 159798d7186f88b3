import EpisodeHTTP
import EpisodeKit
import Foundation

/// What an app needs to fetch an episode by itself, as with a background `URLSession`.
public struct DownloadRequest: Sendable, Hashable, Identifiable {
    /// The episode.
    public let id: EpisodeID
    /// The address in the feed, without a user name or password.
    public let url: URL
    /// The headers to send. None of them is secret.
    public let headers: [String: String]
    /// To answer a challenge from the host of ``url``, and from no other.
    public let credentials: Credentials?
    /// For the `URLRequest`'s property of this name. See ``DownloadConfiguration/allowsAutomaticOnExpensiveNetworks``.
    public let allowsExpensiveNetworkAccess: Bool
    /// For the `URLRequest`'s property of this name. See ``DownloadConfiguration/allowsAutomaticOnConstrainedNetworks``.
    public let allowsConstrainedNetworkAccess: Bool

    init(_ request: StreamingRequest, for id: EpisodeID, credentials: Credentials?) {
        self.id = id
        url = request.url
        headers = request.headers.dictionary
        self.credentials = credentials
        allowsExpensiveNetworkAccess = request.allowsExpensiveNetworkAccess
        allowsConstrainedNetworkAccess = request.allowsConstrainedNetworkAccess
    }
}
