/// Holds a large, usually empty value in the space of one pointer.
enum Boxed<Value: Omittable & Hashable & Sendable>: Omittable, Hashable, Sendable {
    case empty
    indirect case filled(Value)

    init() { self = .empty }

    var value: Value {
        get { if case .filled(let value) = self { value } else { Value() } }
        set { self = newValue == Value() ? .empty : .filled(newValue) }
    }

    init(from decoder: any Decoder) throws {
        self = .empty
        value = try Value(from: decoder)
    }

    func encode(to encoder: any Encoder) throws { try value.encode(to: encoder) }
}
