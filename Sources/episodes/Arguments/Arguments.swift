import EpisodeKit
import Foundation

/// The words after a command's name. Options may stand anywhere, and `--` ends them.
struct Arguments {
    private(set) var operands: [String] = []
    private var values: [Option: [String]] = [:]

    init(_ words: ArraySlice<String>, accepting options: [Option]) throws {
        var words = words
        while let word = words.popFirst() {
            if word == "--" {
                operands += words
                return
            }
            guard word.hasPrefix("-"), word != "-" else {
                operands.append(word)
                continue
            }
            let parts = word.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false).map(String.init)
            let name = parts[0] == "-h" ? Option.help.name : parts[0]
            guard let option = options.first(where: { $0.name == name }) else {
                throw UsageError("there is no option \(name)")
            }
            if option.value == nil, parts.count > 1 { throw UsageError("\(name) takes no value") }
            guard let value = option.value == nil ? "" : parts.count > 1 ? parts[1] : words.popFirst() else {
                throw UsageError("\(name) needs a value")
            }
            values[option, default: []].append(value)
        }
    }

    func has(_ option: Option) -> Bool { values[option] != nil }

    func text(_ option: Option) -> String? { values[option]?.last }

    func all(_ option: Option) -> [String] { values[option] ?? [] }

    /// - Parameter wanted: What the option takes, for the error.
    func value<Value>(_ option: Option, wanted: String, _ read: (String) -> Value?) throws -> Value? {
        guard let text = text(option) else { return nil }
        guard let value = read(text) else { throw UsageError("\(option.name) takes \(wanted), not “\(text)”") }
        return value
    }

    func number(_ option: Option, atLeast least: Int = 0) throws -> Int? {
        try value(option, wanted: "a whole number from \(least)") { Int($0).flatMap { $0 >= least ? $0 : nil } }
    }

    func choice(_ option: Option, among choices: [String]) throws -> String? {
        try value(option, wanted: "one of " + choices.joined(separator: ", ")) {
            choices.contains($0.lowercased()) ? $0.lowercased() : nil
        }
    }

    func date(_ option: Option) throws -> Date? {
        // 01/02/2024 could be either of two days, so the year must come first.
        try value(option, wanted: "a date such as 2024-03-04") {
            $0.prefix(4).allSatisfy(\.isNumber) ? Timestamp.date(reading: $0) : nil
        }
    }

    func duration(_ option: Option) throws -> TimeInterval? {
        try value(option, wanted: "a length of time such as 1200, 20:00 or 20m", DurationReader.seconds(in:))
    }

    /// True for the first of two opposite flags, false for the second, and nil for neither.
    func either(_ first: Option, or second: Option) throws -> Bool? {
        if has(first), has(second) { throw UsageError("\(first.name) and \(second.name) rule each other out") }
        return has(first) ? true : has(second) ? false : nil
    }

    /// The operands, of which there must be some.
    func requireOperands(_ missing: String) throws -> [String] {
        guard !operands.isEmpty else { throw UsageError(missing) }
        return operands
    }
}
