import EpisodeKit
import Foundation

/// What a parameter may hold. Its schema and its reader are side by side, so that they cannot drift apart.
struct ValueType<Value: Sendable>: Sendable {
    let schema: JSON
    /// For an error, such as "true or false".
    let wanted: String
    /// Nil for any other value.
    let read: @Sendable (JSON) -> Value?

    /// The same type of JSON, as another type of Swift.
    func map<Other>(_ transform: @escaping @Sendable (Value) -> Other?) -> ValueType<Other> {
        ValueType<Other>(schema: schema, wanted: wanted) { read($0).flatMap(transform) }
    }

    /// In a query, the parameter is repeated.
    var list: ValueType<[Value]> {
        let schema: JSON = ["type": "array", "items": schema, "maxItems": .number(Double(Limits.items))]
        return ValueType<[Value]>(schema: schema, wanted: "a list of up to \(Limits.items), each \(wanted)") { json in
            guard case .array(let elements) = json, elements.count <= Limits.items else { return nil }
            let values = elements.compactMap(read)
            return values.count == elements.count ? values : nil
        }
    }
}

extension ValueType where Value == Bool {
    static let flag = ValueType(schema: ["type": "boolean"], wanted: "true or false") {
        if case .flag(let flag) = $0 { flag } else { nil }
    }
}

extension ValueType where Value == String {
    static let text = ValueType(schema: ["type": "string"], wanted: "text") {
        if case .text(let text) = $0 { text } else { nil }
    }
}

extension ValueType where Value == Int {
    static func wholeNumber(_ range: ClosedRange<Int> = 0...Int(Int32.max)) -> ValueType {
        let schema: JSON = [
            "type": "integer", "minimum": .number(Double(range.lowerBound)),
            "maximum": .number(Double(range.upperBound)),
        ]
        return ValueType(schema: schema, wanted: "a whole number from \(range.lowerBound) to \(range.upperBound)") {
            guard case .number(let number) = $0, let whole = Int(exactly: number) else { return nil }
            return range.contains(whole) ? whole : nil
        }
    }
}

extension ValueType where Value == TimeInterval {
    static let seconds = ValueType(
        schema: ["type": "number", "minimum": 0, "maximum": 1_000_000_000], wanted: "a number of seconds"
    ) {
        if case .number(let number) = $0, (0...1e9).contains(number) { number } else { nil }
    }
}

extension ValueType where Value == Date {
    static let date = ValueType(
        schema: ["type": "string", "pattern": "^[1-9]", "anyOf": [["format": "date"], ["format": "date-time"]]],
        wanted: "a date such as 2024-03-04 or 2024-03-04T10:00:00Z"
    ) {
        guard case .text(let text) = $0 else { return nil }
        return Timestamp.date(from: text.contains(":") ? text : text + "T00:00:00Z")
    }
}

extension ValueType where Value == EpisodeID {
    static let episodeID = ValueType<String>.text.map { EpisodeID(rawValue: $0) }
}

extension ValueType where Value == FeedID {
    static let feedID = ValueType<String>.text.map { FeedID(rawValue: $0) }
}

extension ValueType where Value: RawRepresentable<String> {
    static func choice(among choices: [Value]) -> ValueType {
        let names = choices.map(\.rawValue)
        let schema: JSON = ["type": "string", "enum": .array(names.map(JSON.text))]
        return ValueType(schema: schema, wanted: "one of " + names.joined(separator: ", ")) { json in
            choices.first { json == .text($0.rawValue) }
        }
    }
}
