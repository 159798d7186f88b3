import EpisodeHTTP
import EpisodeKit

/// A failure which suggests that an address will not give its feed again.
enum FeedDeath {
    /// The server says that the feed is gone for good.
    case gone
    /// The server says that there is no such feed, which may be a passing fault.
    case missing
    /// The server no longer takes the password or the token.
    case lockedOut
    /// There is no server, or it has something else at the address, such as a page that offers the domain for sale.
    case vanished

    /// Nil for a failure that is likely to pass, such as a time-out or a server's error.
    init?(_ error: any Error) {
        switch error {
        case let refusal as ServerRefusal where refusal.error.httpStatus == 410:
            self = .gone
        case let refusal as ServerRefusal where refusal.error.httpStatus == 404:
            self = .missing
        case let refusal as ServerRefusal where [401, 403].contains(refusal.error.httpStatus):
            self = .lockedOut
        case let error as TransportError where error.code == .connectionFailed:
            self = .vanished
        case let error as FeedError where error.code == .wrongFormat:
            self = .vanished
        case is WebPage:
            self = .vanished
        default:
            return nil
        }
    }
}
