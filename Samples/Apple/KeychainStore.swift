// Not compiled against an Apple SDK; see README.md.

import EpisodeHTTP
import EpisodeIndex
import Foundation
import Security

/// Keeps private feeds' passwords in the Keychain. Set it as `configuration.credentialStore`.
struct KeychainStore: CredentialStore {
    func credentials(forKey key: String) throws -> Credentials? {
        var found: CFTypeRef?
        try check(SecItemCopyMatching(item(key, adding: [kSecReturnData: true]), &found))
        guard let data = found as? Data else { return nil }
        let fields = try JSONDecoder().decode([String: String].self, from: data)
        return Credentials(user: fields["user"] ?? "", password: fields["password"] ?? "")
    }

    func save(_ credentials: Credentials, forKey key: String) throws {
        let data = try JSONEncoder().encode(["user": credentials.user, "password": credentials.password])
        // A background refresh needs it while the phone is locked.
        let attributes: [CFString: Any] = [kSecValueData: data, kSecAttrAccessible: kSecAttrAccessibleAfterFirstUnlock]
        try check(SecItemAdd(item(key, adding: attributes), nil))
    }

    func removeCredentials(forKey key: String) throws { try check(SecItemDelete(item(key, adding: [:]))) }

    private func item(_ key: String, adding attributes: [CFString: Any]) -> CFDictionary {
        let name: [CFString: Any] = [
            kSecClass: kSecClassGenericPassword, kSecAttrService: "feeds", kSecAttrAccount: key,
        ]
        return name.merging(attributes) { $1 } as CFDictionary
    }

    private func check(_ status: OSStatus) throws {
        guard status != errSecSuccess, status != errSecItemNotFound else { return }
        throw NSError(domain: NSOSStatusErrorDomain, code: Int(status))
    }
}
