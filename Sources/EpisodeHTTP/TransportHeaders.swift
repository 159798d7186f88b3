/// Headers in their order. A name may repeat, and matches in any letter case.
///
/// URLSession joins the values of a repeated header with commas, in both directions, as HTTP allows.
public struct TransportHeaders: Sendable, Hashable, ExpressibleByDictionaryLiteral {
    /// One header.
    public struct Field: Sendable, Hashable {
        /// The name, as it was given.
        public let name: String
        /// The value, without white space around it.
        public let value: String

        fileprivate func isNamed(_ other: String) -> Bool { name.lowercased() == other.lowercased() }
    }

    /// All the headers.
    public private(set) var fields: [Field] = []

    /// Keeps every pair, also those with the same name.
    public init(dictionaryLiteral pairs: (String, String)...) {
        for (name, value) in pairs { append(value, named: name) }
    }

    /// Takes a dictionary's headers, in the order of their names.
    public init(_ dictionary: [String: String]) {
        for (name, value) in dictionary.sorted(by: <) { append(value, named: name) }
    }

    /// The first value of a header. Setting it replaces all its values, and nil removes them.
    public subscript(name: String) -> String? {
        get { fields.first { $0.isNamed(name) }?.value }
        set {
            fields.removeAll { $0.isNamed(name) }
            if let newValue { append(newValue, named: name) }
        }
    }

    /// Every value of a header.
    public func values(named name: String) -> [String] { fields.filter { $0.isNamed(name) }.map(\.value) }

    /// Adds a header, and keeps any others of its name.
    public mutating func append(_ value: String, named name: String) { fields.append(Field(name: name, value: value)) }

    /// The first value of each name.
    package var dictionary: [String: String] { Dictionary(fields.map { ($0.name, $0.value) }) { first, _ in first } }

    /// The headers that have no control character. A line break in one would let its value start another header.
    var withoutControlCharacters: TransportHeaders {
        var safe = self
        safe.fields.removeAll { $0.name.hasASCIIControl || $0.value.hasASCIIControl }
        return safe
    }
}

extension String {
    var hasASCIIControl: Bool { utf8.contains { $0 < 0x20 || $0 == 0x7F } }
}
