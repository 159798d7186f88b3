import EpisodeHTTP
import Foundation

/// A feed's password, or what may be a token in its address, in one spelling.
struct FeedSecret: Hashable, Sendable {
    /// Where the text counts as the secret. The more it is like an ordinary word, the fewer places those can be.
    enum Context: Hashable {
        case anywhere
        /// As a part of any address's path, or a value in its query.
        case inAddress
        /// Only after what the feed's own address has before it, such as `category=`.
        case after(String)
        /// Between a user's name and the `@`.
        case beforeHost
    }

    /// In bytes. Nothing shorter protects anything.
    static let shortest = 3

    let text: String
    let context: Context

    /// Whether the text is the secret where it has these bytes around it.
    func isRevealed(before: ArraySlice<UInt8>, after: ArraySlice<UInt8>) -> Bool {
        func follows(_ mark: String) -> Bool { before.suffix(mark.utf8.count).elementsEqual(mark.utf8) }
        let next = Character(Unicode.Scalar(after.first ?? 0))
        let endsWord = !(next.isASCII && (next.isLetter || next.isNumber))
        switch context {
        case .anywhere:
            return true
        case .beforeHost:
            return follows(":") && next == "@"
        case .after(let lead):
            return endsWord && follows(lead)
        case .inAddress:
            let isHostOrEndTag = follows("//") || follows("</")
            return endsWord && !isHostOrEndTag && ["/", "=", "?", "%2F", "%2f", "%3D", "%3d"].contains(where: follows)
        }
    }

    /// The secret as it is, and as addresses spell it. No spelling has a character that JSON or XML needs.
    /// - Parameter written: Parts of the feed's own address, of which one may be this secret, escaped in its own way.
    static func spellings(of text: String, in context: Context, written: [String]) -> [FeedSecret] {
        var spellings = [text, text.percentEncoded] + written.filter { $0.removingPercentEncoding == text }
        for allowed in [CharacterSet.urlQueryAllowed, .urlPathAllowed, .urlPasswordAllowed] {
            spellings.append(text.addingPercentEncoding(withAllowedCharacters: allowed) ?? text)
        }
        if context == .anywhere {
            // A search's snippet may begin at any word of it, and a suggested spelling is in lower case.
            let words = text.split { !$0.isLetter && !$0.isNumber }.map(String.init).filter(\.isSurelyRandom)
            spellings += words + words.map { $0.lowercased() }
        }
        return Set(spellings).filter { !$0.contains(where: "\"\\<>".contains) }
            .map { FeedSecret(text: $0, context: context) }
    }
}

extension String {
    /// Whether letters and digits take turns more often than in any name, such as `99percent` or `mp3show`.
    var isSurelyRandom: Bool {
        let kinds = filter { $0.isLetter || $0.isNumber }.map(\.isNumber)
        return kinds.count >= 8 && zip(kinds, kinds.dropFirst()).count(where: !=) >= 3
    }
}
