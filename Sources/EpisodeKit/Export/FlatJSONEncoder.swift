import Foundation

/// Gives the same bytes as ``JSONText/value(_:)`` for a row or a feed, in less time: see docs/performance.md.
///
/// Most of their values are plain strings, flags and whole numbers, which it copies. `JSONEncoder` writes all others.
final class FlatJSONEncoder: Encoder {
    private struct Member {
        let key: String
        /// Where its JSON is in `values`.
        let range: Range<Int>
    }

    private var members: [Member] = []
    private var values: [UInt8] = []

    var codingPath: [any CodingKey] { [] }
    var userInfo: [CodingUserInfoKey: Any] { [:] }

    /// - Parameter object: It must encode itself as keyed values, with keys that need no escaping, each key once.
    func append(_ object: some Encodable, to json: inout [UInt8]) throws {
        members.removeAll(keepingCapacity: true)
        values.removeAll(keepingCapacity: true)
        try object.encode(to: self)
        members.sort { $0.key < $1.key }

        json.append(UInt8(ascii: "{"))
        for (index, member) in members.enumerated() {
            json += index == 0 ? "\"".utf8 : ",\"".utf8
            json += member.key.utf8
            json += "\":".utf8
            json += values[member.range]
        }
        json.append(UInt8(ascii: "}"))
    }

    func container<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> {
        KeyedEncodingContainer(Container(encoder: self))
    }

    func unkeyedContainer() -> any UnkeyedEncodingContainer { Self.isNotFlat() }
    func singleValueContainer() -> any SingleValueEncodingContainer { Self.isNotFlat() }

    private func add<Value: Encodable>(_ value: Value, forKey key: String) throws {
        let start = values.count
        if !addIfPlain(value) { values += try JSONText.value(value) }
        members.append(Member(key: key, range: start..<values.count))
    }

    /// Comparing the types first spares a cast that fails, which is slow.
    private func addIfPlain<Value>(_ value: Value) -> Bool {
        if Value.self == String.self, let text = value as? String { return addIfPlain(text: text) }
        if Value.self == URL.self, let url = value as? URL { return addIfPlain(text: url.absoluteString) }
        if Value.self == LazyURL.self, let url = value as? LazyURL { return addIfPlain(text: url.absoluteString) }
        if Value.self == EpisodeID.self, let id = value as? EpisodeID { return addIfPlain(text: id.rawValue) }
        if Value.self == FeedID.self, let id = value as? FeedID { return addIfPlain(text: id.rawValue) }
        if Value.self == Bool.self, let flag = value as? Bool {
            values += String(flag).utf8
        } else if Value.self == Double.self, let number = value as? Double, number.sign == .plus,
            let whole = Int32(exactly: number)
        {
            values += String(whole).utf8
        } else {
            return false
        }
        return true
    }

    private func addIfPlain(text: String) -> Bool {
        let needsNoEscape = text.utf8.allSatisfy { byte in
            (0x20...0x7E).contains(byte) && byte != UInt8(ascii: "\"") && byte != UInt8(ascii: "\\")
        }
        guard needsNoEscape else { return false }
        values.append(UInt8(ascii: "\""))
        values += text.utf8
        values.append(UInt8(ascii: "\""))
        return true
    }

    /// It depends on the type that is encoded and on no input, so the first test of that type meets it.
    private static func isNotFlat() -> Never { preconditionFailure("FlatJSONEncoder takes only keyed values") }

    private struct Container<Key: CodingKey>: KeyedEncodingContainerProtocol {
        let encoder: FlatJSONEncoder

        var codingPath: [any CodingKey] { [] }

        func encode(_ value: some Encodable, forKey key: Key) throws { try encoder.add(value, forKey: key.stringValue) }
        func encodeNil(forKey key: Key) throws { try encode(String?.none, forKey: key) }

        func nestedContainer<Nested>(keyedBy type: Nested.Type, forKey key: Key) -> KeyedEncodingContainer<Nested> {
            isNotFlat()
        }
        func nestedUnkeyedContainer(forKey key: Key) -> any UnkeyedEncodingContainer { isNotFlat() }
        func superEncoder() -> any Encoder { isNotFlat() }
        func superEncoder(forKey key: Key) -> any Encoder { isNotFlat() }
    }
}
