import Foundation

// Synthesized `Codable` code in this module picks these overloads over the standard library's. They leave out empty
// values, accept missing ones (so JSON from an older release still decodes), and write dates as text whatever the
// coder's date strategy.

/// A group of values that is left out of the JSON while it is empty.
protocol Omittable: Codable, Equatable {
    init()
}

extension Array: Omittable where Element: Codable & Equatable {}
extension Dictionary: Omittable where Key == String, Value == String {}

extension KeyedEncodingContainer {
    mutating func encode<Value: Omittable>(_ value: Value, forKey key: Key) throws {
        if value != Value() { try encodeIfPresent(value, forKey: key) }
    }

    /// A feed's `episodes` key is always there.
    mutating func encode(_ episodes: [PodcastEpisode], forKey key: Key) throws {
        try encodeIfPresent(episodes, forKey: key)
    }

    mutating func encodeIfPresent(_ date: Date?, forKey key: Key) throws {
        guard let date else { return }
        if let text = Timestamp.text(for: date) {
            try encode(text, forKey: key)
        } else {
            try encode(date.timeIntervalSinceReferenceDate, forKey: key)
        }
    }
}

extension KeyedDecodingContainer {
    func decode<Value: Omittable>(_ type: Value.Type, forKey key: Key) throws -> Value {
        try decodeIfPresent(type, forKey: key) ?? Value()
    }

    func decodeIfPresent(_ type: Date.Type, forKey key: Key) throws -> Date? {
        guard contains(key), try !decodeNil(forKey: key) else { return nil }
        guard let text = try? decode(String.self, forKey: key) else {
            return Date(timeIntervalSinceReferenceDate: try decode(Double.self, forKey: key))
        }
        guard let date = Timestamp.date(from: text) else {
            throw DecodingError.dataCorruptedError(forKey: key, in: self, debugDescription: "not an ISO 8601 date")
        }
        return date
    }
}
