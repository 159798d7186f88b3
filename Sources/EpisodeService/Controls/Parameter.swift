/// A value that the server takes, in a request's query or in its body.
package struct Parameter<Value: Sendable>: AnyParameter {
    package let name: String
    package let summary: String
    package let isRequired: Bool
    private let form: ValueType<Value>.JSONForm

    package init(_ name: String, _ type: ValueType<Value>, _ summary: String, isRequired: Bool = false) {
        self.name = name
        self.summary = summary
        self.isRequired = isRequired
        form = type.json
    }

    package var schema: JSON { form.schema }
    package var wanted: String { form.wanted }

    /// Nil if the JSON is not of the parameter's type.
    package func value(in json: JSON) -> Value? { form.read(json) }

    package func accepts(_ json: JSON) -> Bool { value(in: json) != nil }
}

/// A ``Parameter`` of any type.
package protocol AnyParameter: Sendable {
    var name: String { get }
    var summary: String { get }
    var isRequired: Bool { get }
    var schema: JSON { get }
    /// What the parameter takes, as an error says it.
    var wanted: String { get }

    func accepts(_ json: JSON) -> Bool
}
