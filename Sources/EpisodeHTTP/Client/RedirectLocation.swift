import Foundation

/// Reads a redirect's `Location`, in which servers mix escapes with characters that a URL may not hold.
///
/// Given one such character, `URL` would also escape the existing escapes, and so break a signed address.
enum RedirectLocation {
    private static let allowedPunctuation = Set("-._~!$&'()*+,;=:@/?".utf8)

    /// The address that the location names, without its fragment and with its escapes as they were written.
    static func resolve(_ location: String, against base: URL) -> URL? {
        guard !location.isEmpty else { return nil }
        let bytes = Array(location.utf8.prefix { $0 != UInt8(ascii: "#") })
        if bytes.isEmpty { return base }

        // The host keeps the brackets of IPv6, and the letters that Foundation turns into Punycode.
        let pathStart = endOfHost(in: bytes)
        let server = String(decoding: bytes[..<pathStart], as: UTF8.self)
        return URL(string: server + escape(bytes[pathStart...]), relativeTo: base)?.absoluteURL
    }

    /// Zero if the location names no host.
    private static func endOfHost(in bytes: [UInt8]) -> Int {
        let start = String(decoding: bytes.prefix("https://".count), as: UTF8.self).lowercased()
        guard let prefix = ["https://", "http://", "//"].first(where: { start.utf8.starts(with: $0.utf8) }) else {
            return 0
        }
        return bytes.dropFirst(prefix.count).firstIndex { "/?".utf8.contains($0) } ?? bytes.count
    }

    private static func escape(_ bytes: ArraySlice<UInt8>) -> String {
        var escaped = ""
        for (position, byte) in zip(bytes.indices, bytes) {
            if isAllowed(byte) || startsWithEscape(bytes[position...]) {
                escaped.append(character(byte))
            } else {
                escaped += String(format: "%%%02X", byte)
            }
        }
        return escaped
    }

    private static func isAllowed(_ byte: UInt8) -> Bool {
        let character = character(byte)
        guard character.isASCII else { return false }
        return character.isLetter || character.isNumber || allowedPunctuation.contains(byte)
    }

    private static func startsWithEscape(_ bytes: ArraySlice<UInt8>) -> Bool {
        guard bytes.first == UInt8(ascii: "%") else { return false }
        let digits = bytes.dropFirst().prefix(2)
        return digits.count == 2 && digits.allSatisfy { character($0).isHexDigit }
    }

    private static func character(_ byte: UInt8) -> Character { Character(Unicode.Scalar(byte)) }
}
