import EpisodeHTTP
import Foundation

/// A private feed's credentials, or where they are. Those in an app's store are not read until they are needed, so that
/// a locked Keychain fails no list.
enum FeedAccess: Sendable, Equatable {
    case credentials(Credentials)
    case storeKey(String)

    /// From a row of `feeds`.
    init?(_ row: SQLRow) {
        if let key: String = row["credential_key"] {
            self = .storeKey(key)
        } else if let user: String = row["user"] {
            self = .credentials(Credentials(user: user, password: row["password"] ?? ""))
        } else {
            return nil
        }
    }

    var knownCredentials: Credentials? { if case .credentials(let credentials) = self { credentials } else { nil } }

    var storeKey: String? { if case .storeKey(let key) = self { key } else { nil } }

    /// The columns of `feeds`.
    static func columns(for access: FeedAccess?) -> SQLColumns {
        let known = access?.knownCredentials
        return ["user": known?.user, "password": known?.password, "credential_key": access?.storeKey]
    }
}

extension FeedLocation {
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
