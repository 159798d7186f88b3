import EpisodeBase
import EpisodeHTTP
import Foundation

/// An app's own place for private feeds' user names and passwords, such as the Keychain. The index file then holds only
/// a random key for each. Set one as ``PodcastLibrary/Configuration/credentialStore``.
///
/// The methods are called on any thread, and must not call the library. What they throw reaches the library's caller
/// as ``LibraryError/Code/credentialsUnavailable``.
public protocol CredentialStore: Sendable {
    /// What was saved under the key; nil if there is nothing. It is asked for only when a request or a backup needs it.
    func credentials(forKey key: String) throws -> Credentials?
    /// Keeps credentials under a key that has not been used before.
    func save(_ credentials: Credentials, forKey key: String) throws
    /// Forgets credentials that no subscription has any more.
    func removeCredentials(forKey key: String) throws
}

/// Reads an app's store, and keeps its own changes in memory.
final class DryRunCredentialStore: CredentialStore {
    private let original: any CredentialStore
    private let saved = Guarded<[String: Credentials]>([:])

    init(reading original: any CredentialStore) { self.original = original }

    func credentials(forKey key: String) throws -> Credentials? {
        try saved.withLock { $0[key] } ?? original.credentials(forKey: key)
    }

    func save(_ credentials: Credentials, forKey key: String) { saved.withLock { $0[key] = credentials } }

    func removeCredentials(forKey key: String) { saved.withLock { $0[key] = nil } }
}

extension LibraryError {
    /// The store's own message might quote a password, so only its kind is kept.
    init(credentialStoreError error: any Error) {
        let kind = "\((error as NSError).domain) \((error as NSError).code)"
        self.init(.credentialsUnavailable, "the app's store of passwords has failed (\(kind))")
    }
}
