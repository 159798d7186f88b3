/// An option of the command: a flag such as `--json`, or one with a value such as `--limit N`.
package struct Option: Hashable, Sendable {
    package let name: String
    /// What the help calls the value; nil for a flag.
    package let valueName: String?
    /// What the help says of it.
    package let summary: String

    package init(_ name: String, _ valueName: String? = nil, help: String) {
        self.name = name
        self.valueName = valueName
        summary = help
    }

    package var isFlag: Bool { valueName == nil }

    /// The option as the help shows it, such as `--limit N`.
    package var usage: String {
        guard let valueName else { return name }
        return "\(name) \(valueName)"
    }
}
