import Foundation

/// A property of a model that has no column, and is stored in the row's `details` JSON.
struct StoredProperty<Model>: Sendable {
    fileprivate typealias Assignment = (inout Model) -> Void

    fileprivate let key: StringKey
    fileprivate let differs: @Sendable (Model, Model) -> Bool
    fileprivate let encode: @Sendable (Model, inout KeyedEncodingContainer<StringKey>) throws -> Void
    fileprivate let decode: @Sendable (KeyedDecodingContainer<StringKey>) throws -> Assignment

    /// - Parameter name: The key in the JSON. It is part of the file's format, so it never changes.
    init<Value: Codable & Equatable & Sendable>(_ name: String, _ path: WritableKeyPath<Model, Value> & Sendable) {
        let key = StringKey(stringValue: name)
        self.key = key
        differs = { $0[keyPath: path] != $1[keyPath: path] }
        encode = { model, container in try container.encode(model[keyPath: path], forKey: key) }
        decode = { container in
            let value = try container.decode(Value.self, forKey: key)
            return { $0[keyPath: path] = value }
        }
    }
}

/// A model that is stored as columns, with its other properties in JSON.
///
/// Each property is decoded on its own. A missing key leaves the default, an unknown key is ignored, and a value that
/// cannot be read costs only itself.
protocol StoredWithDetails {
    static var storedProperties: [StoredProperty<Self>] { get }
}

extension StoredWithDetails {
    /// The JSON of the properties in which this value differs from what its columns give; nil if there are none.
    func detailsJSON(beyond fromColumns: Self) throws -> String? {
        let properties = Self.storedProperties.filter { $0.differs(self, fromColumns) }
        guard !properties.isEmpty else { return nil }
        return try DetailsEncoding(model: self, properties: properties).storedJSON()
    }

    /// Sets the properties that can be read from the JSON.
    mutating func applyDetails(json: String?) {
        for assign in DetailsDecoding<Self>(storedJSON: json)?.assignments ?? [] { assign(&self) }
    }

    /// Whether all of a `details` column can be read.
    static func canReadDetails(_ column: SQLValue?) -> Bool {
        guard let column, column != .null else { return true }
        return DetailsDecoding<Self>(storedJSON: String(sqlValue: column))?.isWhole ?? false
    }
}

private struct DetailsEncoding<Model>: Encodable {
    let model: Model
    let properties: [StoredProperty<Model>]

    func encode(to encoder: any Encoder) throws {
        var container = encoder.container(keyedBy: StringKey.self)
        for property in properties { try property.encode(model, &container) }
    }
}

private struct DetailsDecoding<Model: StoredWithDetails>: Decodable {
    private(set) var assignments: [StoredProperty<Model>.Assignment] = []
    private(set) var isWhole = true

    init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: StringKey.self)
        for property in Model.storedProperties where container.contains(property.key) {
            do {
                assignments.append(try property.decode(container))
            } catch {
                isWhole = false
            }
        }
    }
}

extension Encodable {
    /// The keys are sorted, so that equal values give equal text.
    func storedJSON() throws -> String {
        let encoder = JSONEncoder()
        encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
        return String(decoding: try encoder.encode(self), as: UTF8.self)
    }
}

extension Decodable {
    /// Nil if there is no JSON, or it cannot be read.
    init?(storedJSON json: String?) {
        guard let json, let value = try? JSONDecoder().decode(Self.self, from: Data(json.utf8)) else { return nil }
        self = value
    }
}
