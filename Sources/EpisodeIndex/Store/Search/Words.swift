/// A text's words without case or accents, as ``Tokenizer`` gives them: "Wi-Fi, at O’Brien's" is `wi-fi at o-brien-s `.
///
/// A space follows each word, or a *joint* where one punctuation mark tied it to the next. FTS5 reads both as the end of
/// a word.
struct Words: Sendable {
    static let space = UInt8(ascii: " ")
    static let joint = UInt8(ascii: "-")

    /// A longer compound is an address or a file's name, unless it is an acronym.
    private static let mostPartsToCombine = 5

    /// UTF-8.
    var bytes: [UInt8] = []

    static func endsWord(_ byte: UInt8) -> Bool { byte == space || byte == joint }

    var text: String { String(decoding: bytes, as: UTF8.self) }
    var hasJoints: Bool { bytes.contains(Self.joint) }

    /// Each word, and each part of a compound.
    var parts: [String] { bytes.split(whereSeparator: Self.endsWord).map { String(decoding: $0, as: UTF8.self) } }

    /// With each compound as one word, as people type it without its punctuation.
    var joined: Words { Words(bytes: bytes.filter { $0 != Self.joint }) }

    /// Only the letters and digits.
    var letters: String { String(decoding: bytes.filter { !Self.endsWord($0) }, as: UTF8.self) }

    /// The words, and after them each run of a compound's parts as one word. So `o-brien-s` is also found as `obrien`
    /// and `obriens`.
    var withJoinedForms: Words {
        var result = self
        var position = 0
        while let joint = bytes[position...].firstIndex(of: Self.joint) {
            let start = bytes[..<joint].lastIndex(of: Self.space).map { $0 + 1 } ?? 0
            position = bytes[joint...].firstIndex(of: Self.space) ?? bytes.count
            result.appendJoinedForms(of: bytes[start..<position].split(separator: Self.joint))
        }
        return result
    }

    private mutating func appendJoinedForms(of parts: [ArraySlice<UInt8>]) {
        guard parts.count <= Self.mostPartsToCombine else {
            if parts.allSatisfy({ $0.count == 1 }) { append(joining: parts[...]) }
            return
        }
        for first in parts.indices {
            for last in parts.indices where last > first { append(joining: parts[first...last]) }
        }
    }

    private mutating func append(joining parts: ArraySlice<ArraySlice<UInt8>>) {
        for part in parts { bytes += part }
        bytes.append(Self.space)
    }
}
