import EpisodeHTTP
import EpisodeKit
import Foundation

/// A server's refusal, with what it says about asking again.
struct ServerRefusal: Error {
    private static let longestPause: TimeInterval = 7 * 86_400

    let error: LibraryError
    let retryAfter: Date?
    let isGone: Bool
    /// The host that has had too many requests, for all its feeds.
    let busyHost: FeedHost?

    init(_ reply: HTTPClient.Reply, requested: FeedLocation) {
        let status = reply.response.status
        error = LibraryError(status: status, from: reply.url)
        let retryHeader = [429, 503].contains(status) ? reply.response.header("Retry-After") : nil
        retryAfter = retryHeader.flatMap(Self.retryDate)
        // Behind a redirect that would not be stored, it is not the feed's own address that is gone.
        let isOwnAddress = reply.url == reply.permanentURL && !requested.losesSecret(to: requested.moved(to: reply.url))
        isGone = status == 410 && isOwnAddress
        busyHost = status == 429 ? FeedHost(reply.url) : nil
    }

    /// Seconds, or a date. See https://www.rfc-editor.org/rfc/rfc9110#name-retry-after.
    static func retryDate(_ text: String) -> Date? {
        let date = text.allSatisfy(\.isNumber) ? Double(text).map { Date() + $0 } : Timestamp.date(reading: text)
        return date.map { min($0, Date() + longestPause) }
    }
}

/// A server, whether it is reached by http or https.
struct FeedHost: Hashable, Sendable {
    private let name: String
    private let port: Int?

    /// Nil for a file.
    init?(_ url: URL?) {
        guard let url, let name = url.host, !url.isFileURL else { return nil }
        self.name = name.lowercased()
        port = url.port == 80 || url.port == 443 ? nil : url.port
    }
}

/// The hosts that have answered 429 during one call, and are not asked again in it.
actor BusyHosts {
    private var errors: [FeedHost: LibraryError] = [:]

    func add(_ host: FeedHost, error: LibraryError) { errors[host] = error }

    func error(fromAnyOf hosts: [FeedHost]) -> LibraryError? { hosts.compactMap { errors[$0] }.first }
}
