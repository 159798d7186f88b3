import EpisodeBase
import EpisodeHTTP
import Foundation

/// A private feed's credentials, or where they are. Those in an app's store are not read until they are needed, so that
/// a locked Keychain fails no list.
enum FeedAccess: Sendable, Equatable {
    case credentials(Credentials)
    case storeKey(String)

    var knownCredentials: Credentials? { if case .credentials(let credentials) = self { credentials } else { nil } }

    var storeKey: String? { if case .storeKey(let key) = self { key } else { nil } }

}

extension FeedLocation {
    /// As ``credentials(from:)``, for a task. An app's store may block, as the Keychain does.
    func loadCredentials(from store: (any CredentialStore)?) async throws -> Credentials? {
        guard access?.storeKey != nil else { return access?.knownCredentials }
        return try await DispatchQueue.global().run { try credentials(from: store) }
    }

    /// - Throws: ``LibraryError/Code/credentialsUnavailable``.
    func credentials(from store: (any CredentialStore)?) throws -> Credentials? {
        guard let key = access?.storeKey else { return access?.knownCredentials }
        let found: Credentials?
        do {
            found = try store?.credentials(forKey: key)
        } catch {
            throw LibraryError(credentialStoreError: error)
        }
        if let found { return found }
        let reason =
            store == nil
            ? "the feed's password is in an app's own store, which this library was opened without"
            : "the feed's password is missing from the app's store; give it again"
        throw LibraryError(.credentialsUnavailable, reason, source: url.host)
    }
}
