import Foundation

/// The way from a request's address to its reply: where each hop goes, and which credentials and cookies it carries.
struct RedirectChain {
    /// An episode's address may lead through a dozen trackers, some of which redirect twice.
    static let mostRedirects = 30
    private static let redirectStatuses = [301, 302, 303, 307, 308]
    private static let permanentStatuses = [301, 308]

    /// Where the next request goes.
    private(set) var url: URL
    /// Follows the redirects up to the first one that is only temporary.
    private(set) var permanentURL: URL
    private let origin: Origin
    private let credentials: Credentials?
    private var allWerePermanent = true
    private var cookies = CookieJar()
    private var visits: [(url: URL, cookies: String?)] = []

    /// - Parameter credentials: Used in place of any in the address.
    init(from start: URL, credentials: Credentials?) throws {
        let address = start.separatingCredentials()
        guard let origin = Origin(address.url) else { throw TransportError.unsupported(address.url) }
        self.origin = origin
        self.credentials = credentials ?? address.credentials
        url = address.url
        permanentURL = address.url
    }

    static func isRedirect(_ status: Int) -> Bool { redirectStatuses.contains(status) }

    var authorizationHeader: String? { origin.sharesCredentials(with: url) ? credentials?.authorization : nil }
    var cookieHeader: String? { cookies.header(for: url) }

    /// - Throws: ``TransportError`` if the redirect leads to no web address, closes a circle or is one too many.
    mutating func follow(_ redirect: TransportResponse) throws {
        visits.append((url, cookieHeader))
        guard visits.count <= Self.mostRedirects else {
            throw failure("there are more than \(Self.mostRedirects) redirects")
        }
        let location = redirect.header("Location") ?? ""
        guard let target = RedirectLocation.resolve(location, against: url), Origin(target) != nil else {
            throw failure("a redirect does not lead to an http or https address")
        }
        cookies.store(from: redirect, at: url)
        url = target.separatingCredentials().url
        // A server may well answer a second visit differently.
        guard visits.count(where: { $0 == (url, cookieHeader) }) < 2 else {
            throw failure("the redirects go round in a circle")
        }
        if !Self.permanentStatuses.contains(redirect.status) { allWerePermanent = false }
        if allWerePermanent { permanentURL = url }
    }

    private func failure(_ reason: String) -> TransportError {
        TransportError(.badRedirect, host: url.host, reason: reason)
    }
}
