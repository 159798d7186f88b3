import EpisodeBase
import EpisodeHTTP
import Foundation

/// An address of a feed, in which secrets are looked for.
struct FeedSecretFinder {
    private static let wordsForSecret = ["token", "auth", "key", "secret", "pass", "access"]

    let address: Address
    let credentials: Credentials?

    /// The password, and all that may be a token.
    var secrets: [FeedSecret] {
        let parts = URLComponents(url: address.url, resolvingAgainstBaseURL: true)
        let inQuery = parts?.percentEncodedQueryItems?.map { $0.value ?? $0.name } ?? []
        let inPath = parts?.percentEncodedPath.split(separator: "/").map(String.init) ?? []
        let written = inQuery + inPath + inPath.map { String($0.prefix { $0 != "." }) }
        return (passwordWithContext + queryTokensWithContext + pathTokensWithContext).flatMap {
            FeedSecret.spellings(of: $0.text, in: $0.context, written: written)
        }
    }

    private var passwordWithContext: [FeedSecret] {
        guard let credentials else { return [] }
        // Some hosts give out a token as the user's name.
        let password = credentials.password.isEmpty ? credentials.user : credentials.password
        return [FeedSecret(text: password, context: Self.isNoWordOrNumber(password) ? .anywhere : .beforeHost)]
    }

    private var queryTokensWithContext: [FeedSecret] {
        let items = URLComponents(url: address.url, resolvingAgainstBaseURL: true)?.queryItems ?? []
        return address.queryTokens.map { name, value in
            if Self.isNoWordOrNumber(value) { return FeedSecret(text: value, context: .anywhere) }
            let isLongAndHasDigits = value.count >= 8 && value.contains(where: \.isNumber)
            if isLongAndHasDigits || Self.wordsForSecret.contains(where: name.contains) {
                return FeedSecret(text: value, context: .inAddress)
            }
            let writtenName = items.first { $0.name.lowercased() == name }?.name ?? name
            return FeedSecret(text: value, context: .after(writtenName + "="))
        }
    }

    /// Many a public show has its own name there, which must stay in titles and notes.
    private var pathTokensWithContext: [FeedSecret] {
        zip([""] + address.pathParts, address.pathParts).compactMap { folder, part in
            let isInPrivateFolder = Address.isPrivateFolder(folder)
            if part.isSurelyRandom || (isInPrivateFolder && Self.isNoWordOrNumber(part)) {
                return FeedSecret(text: part, context: .anywhere)
            }
            if Address.looksRandom(part) { return FeedSecret(text: part, context: .inAddress) }
            return isInPrivateFolder ? FeedSecret(text: part, context: .after(folder + "/")) : nil
        }
    }

    private static func isNoWordOrNumber(_ text: String) -> Bool {
        text.isSurelyRandom || (Address.looksRandom(text) && text.contains(where: \.isLetter))
    }
}
