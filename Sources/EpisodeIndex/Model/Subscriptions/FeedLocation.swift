import EpisodeBase
import EpisodeHTTP
import EpisodeKit
import Foundation

/// Where a feed is, and the credentials that it takes.
struct FeedLocation: Sendable, Equatable {
    var url: URL
    var access: FeedAccess?

    var address: Address { Address(url) }

    /// The location with its address's canonical spelling.
    /// - Parameter credentials: Used in place of any in the address.
    static func canonical(_ url: URL, credentials: Credentials? = nil) -> FeedLocation {
        let address = Address(feedURL: url)
        let credentials = url.isFileURL ? nil : (credentials ?? address.credentials)
        return FeedLocation(url: address.canonical.url, access: credentials.map(FeedAccess.credentials))
    }

    /// As ``canonical(_:credentials:)``, but refuses an address in which a password could be taken for the host.
    static func checked(_ url: URL, credentials: Credentials?) throws -> FeedLocation {
        if !url.isFileURL, let problem = Address.passwordProblem(in: url.absoluteString) {
            throw LibraryError(.invalidArgument, problem)
        }
        return canonical(url, credentials: credentials)
    }

    /// A file that the feed names. It takes the credentials in its own address, or else the feed's if it is on the
    /// feed's server.
    static func ofFile(at url: URL, inFeedAt feed: FeedLocation?) -> FeedLocation {
        let address = Address(url)
        let access = address.credentials.map(FeedAccess.credentials) ?? feed?.moved(to: url).access
        return FeedLocation(url: address.withoutCredentials.url, access: access)
    }

    /// The same feed at another address, with the credentials only if they belong there.
    func moved(to url: URL) -> FeedLocation {
        let other = Address(url).withoutCredentials
        return FeedLocation(url: other.url, access: address.sharesCredentials(with: other) ? access : nil)
    }

    /// Whether moving to `other` would give up a password or a token.
    func losesSecret(to other: FeedLocation) -> Bool {
        let losesPassword = access != nil && other.access == nil
        return losesPassword || address.losesToken(to: other.address)
    }

    /// Calls `fetch` with this location. If `given` left its scheme open, https comes first, and http only if it is safe.
    /// - Parameter given: The address of which this location is the canonical form.
    func fetch<Value>(givenAs given: Address, _ fetch: (FeedLocation) async throws -> Value) async throws -> Value {
        guard given.isSchemeOpen else { return try await fetch(self) }
        return try await given.canonical.fetchPreferringHTTPS(sendsPassword: access != nil) { url in
            try await fetch(FeedLocation(url: url, access: access))
        }
    }
}
