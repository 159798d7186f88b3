import EpisodeBase
import EpisodeHTTP
import EpisodeKit
import Foundation

// A feed's address may hold a token, so these errors name only its host.
extension LibraryError {
    /// - Parameter wanted: What was asked for.
    package init(status: Int, from url: URL, wanted: String = "feed") {
        let meanings = [
            401: "it wants a user name and a password, or other ones",
            403: "access is forbidden",
            404: "there is no such \(wanted)",
            410: "the \(wanted) is gone for good",
            429: "too many requests",
            503: "it is unavailable for now",
        ]
        var reason = "the server answered \(status)"
        if let meaning = meanings[status] { reason += " (\(meaning))" }
        self.init(.refused, reason, source: url.host)
        httpStatus = status
    }

    /// Whatever went wrong with the feed at `url`.
    package init(wrapping error: any Error, from url: URL) {
        let source = url.isFileURL ? url.path : url.host
        switch error {
        case let error as LibraryError:
            self = error
        case let refusal as ServerRefusal:
            self = refusal.error
        case let page as WebPage:
            self.init(wrapping: page.error, from: url)
        case let error as TransportError:
            let code: Code = error.code == .networkNotAllowed ? .networkNotAllowed : .downloadFailed
            self.init(code, error.reason, source: error.host ?? source)
            transportError = error
        case var error as FeedError:
            if !url.isFileURL, let link = error.linkedFeed { error.linkedFeed = Address(url).linkWithoutSecrets(link) }
            error.source = nil
            self.init(.unreadableFeed, error.description, source: source)
            error.source = source
            feedError = error
        default:
            self.init(.storageFailed, "\(error)", source: source)
        }
    }
}
