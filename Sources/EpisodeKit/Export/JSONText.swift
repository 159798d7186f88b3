import Foundation

/// JSON as EpisodeKit writes it: on one line, with sorted keys, and with no raw control character.
package enum JSONText {
    package static func encode(_ value: some Encodable) throws -> Data {
        let encoder = JSONEncoder()
        encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
        return try encoder.encode(value).withByteSpan { json in
            // JSON allows U+0080 to U+009F as they are, but a terminal may obey them.
            var text = Data(capacity: json.count + 1)
            var copied = 0
            var position = 0
            while let lead = json.firstOffset(of: "\u{C2}", from: position) {
                position = lead + 2
                guard json[lead + 1] < 0xA0 else { continue }
                text.append(json.slice(copied, lead).buffer)
                text.append(contentsOf: "\\u00\(String(json[lead + 1], radix: 16))".utf8)
                copied = position
            }
            text.append(json.slice(copied).buffer)
            text.append(0x0A)
            return text
        }
    }
}
