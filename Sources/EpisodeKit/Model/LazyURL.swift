import Foundation

/// An address that is kept as checked text, and becomes a `URL` only when someone asks for one.
///
/// Each episode has several addresses, and few are ever read. Making them all took over a tenth of a feed's time.
/// Two of these are equal when their URLs are, and JSON has them as it has a `URL`.
package struct LazyURL: Sendable {
    private enum Storage {
        /// Text that `URL(string:)` accepts and leaves as it is.
        case text(String)
        indirect case url(URL)
    }

    private let storage: Storage

    package init(_ url: URL) { storage = .url(url) }

    /// Nil when `URL(string:)` is.
    package init?(string: String) {
        if string.withByteSpan(URLReader.isPlainWebAddress) {
            storage = .text(string)
        } else if let url = URL(string: string) {
            storage = .url(url)
        } else {
            return nil
        }
    }

    /// Nil unless ``URLReader/isPlainWebAddress(_:)`` holds for the text.
    init?(plainWebAddress text: ByteSpan) {
        guard URLReader.isPlainWebAddress(text) else { return nil }
        storage = .text(text.validString)
    }

    /// Each call makes the `URL` anew, so keep the result if you need it again.
    package var url: URL {
        switch storage {
        // The text was checked. Should some Foundation refuse it all the same, the address leads nowhere.
        case .text(let text): URL(string: text) ?? URL(fileURLWithPath: "/dev/null")
        case .url(let url): url
        }
    }

    /// What the URL's `absoluteString` is.
    package var absoluteString: String {
        switch storage {
        case .text(let text): text
        case .url(let url): url.absoluteString
        }
    }
}

extension LazyURL: Hashable {
    package static func == (left: LazyURL, right: LazyURL) -> Bool {
        if case .text(let leftText) = left.storage, case .text(let rightText) = right.storage {
            return leftText == rightText
        }
        return left.url == right.url
    }

    package func hash(into hasher: inout Hasher) { hasher.combine(absoluteString) }
}

extension LazyURL: Codable {
    package init(from decoder: any Decoder) throws {
        let container = try decoder.singleValueContainer()
        if let text = try? container.decode(String.self), let address = LazyURL(string: text) {
            self = address
        } else {
            // A property list has a URL as an object. For anything else this throws the usual error.
            self.init(try container.decode(URL.self))
        }
    }

    package func encode(to encoder: any Encoder) throws {
        var container = encoder.singleValueContainer()
        try container.encode(absoluteString)
    }
}
