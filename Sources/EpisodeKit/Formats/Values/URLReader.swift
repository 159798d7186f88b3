import EpisodeBase
import Foundation

/// Turns the addresses that publishers type into absolute URLs, keeping the escapes that they already have.
enum URLReader {
    /// Nil when the text is not an address, runs a script, or is relative and there is no base or too long a one.
    static func read(_ text: ByteSpan, base: @autoclosure () -> URL?) -> URL? {
        let text = text.trimmed
        guard !text.isEmpty else { return nil }
        if needsNoEscaping(text) { return URL(string: text.validString) }

        // As in browsers, tabs and line ends are ignored, even inside a scheme.
        if text.buffer.contains(where: isTabOrLineEnd) {
            let joined = Data(text.buffer.filter { !isTabOrLineEnd($0) })
            return joined.withByteSpan { read($0, base: base()) }
        }

        let escaped = Address.escaping(Array(text.buffer))
        if startsWithHost(text) { return URL(string: "http://" + escaped) }
        if let scheme = scheme(of: text) { return absoluteURL(escaped, scheme: scheme) }
        if let base = base(), !base.isTooLongToRepeat {
            guard let resolved = URL(string: escaped, relativeTo: base) else { return nil }
            // Parsed again, so that it equals the same address written in full.
            return URL(string: resolved.absoluteString)
        }
        return text.has("//", at: 0) ? URL(string: "https:" + escaped) : nil
    }

    static func read(_ text: String, base: URL?) -> URL? { text.withByteSpan { read($0, base: base) } }

    /// Repairs an address that was escaped for XML or HTML more than once, as in `?a=1&amp;b=2`. An entity counts only
    /// with its semicolon, so `?p=2&copy=1` stays.
    static func unescaping(_ address: String) -> String {
        var address = address
        for _ in 0..<mostExtraEscapes where address.utf8.contains(UInt8(ascii: ";")) {
            address = PlainText.decodingEntities(in: address)
        }
        return address
    }

    private static let mostExtraEscapes = 3

    private static func absoluteURL(_ escaped: String, scheme: ByteSpan) -> URL? {
        if scheme.equalsIgnoringCase("javascript") || scheme.equalsIgnoringCase("vbscript") { return nil }
        guard let url = URL(string: escaped) else { return nil }
        let needsHost = scheme.equalsIgnoringCase("http") || scheme.equalsIgnoringCase("https")
        if needsHost, !url.isWebAddress { return nil }
        return url
    }

    // MARK: Recognizing

    /// The common case: an http or https address that `URL(string:)` is sure to accept and to leave as it is.
    static func isPlainWebAddress(_ text: ByteSpan) -> Bool {
        guard needsNoEscaping(text) else { return false }
        let hostStart = text.has("https://", at: 0) ? "https://".utf8.count : "http://".utf8.count
        guard text[hostStart].isLetterOrDigit else { return false }
        // Only Foundation can judge an address with a user, a port or an unusual host.
        let hostEnd = text.nextSpecialInName(from: hostStart)
        return hostEnd == text.count || text[hostEnd] == "/" || text[hostEnd] == "?"
    }

    /// Whether this is an http or https address with a host, in which nothing needs escaping.
    private static func needsNoEscaping(_ text: ByteSpan) -> Bool {
        guard text.has("https://", at: 0) || text.has("http://", at: 0) else { return false }
        // With either scheme, this byte is at or near the start of the host.
        guard text["https://".utf8.count].isLetterOrDigit else { return false }
        var position = text.nextSpecialInURL(from: 0)
        while isPercentEscape(in: text, at: position) { position = text.nextSpecialInURL(from: position + 3) }
        return position == text.count
    }

    private static func isTabOrLineEnd(_ byte: UInt8) -> Bool { byte.isSpace && byte != " " }

    private static func isPercentEscape(in text: ByteSpan, at offset: Int) -> Bool {
        text[offset] == "%" && text[offset + 1].hexValue != nil && text[offset + 2].hexValue != nil
    }

    /// The scheme without its colon, if the text starts with one.
    private static func scheme(of text: ByteSpan) -> ByteSpan? {
        let end = text.skipping(from: 0) { $0.isLetterOrDigit || $0 == "+" || $0 == "-" || $0 == "." }
        guard text[0].isLetter, text[end] == ":" else { return nil }
        return text.slice(0, end)
    }

    /// Whether the scheme was left off, as in `www.example.com/show`. `show.mp3` is a relative path.
    private static func startsWithHost(_ text: ByteSpan) -> Bool {
        let end = text.skipping(from: 0) { $0.isLetterOrDigit || $0 == "-" || $0 == "." }
        guard end == text.count || text[end] == "/" || text[end] == "?" else { return false }
        return Address.Host(text.slice(0, end).string).isCertainlyHost
    }
}
