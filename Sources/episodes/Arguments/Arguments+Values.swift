import EpisodeBase
import EpisodeHTTP
import EpisodeKit
import EpisodeService
import Foundation

// Each of these returns nil if the option was not given, and throws `UsageError` if its value cannot be read.
extension Arguments {
    /// - Parameters:
    ///   - wanted: What the option takes, for the error.
    ///   - read: Returns nil for text that is no such value.
    func value<Value>(_ option: Option, wanted: String, _ read: (String) -> Value?) throws -> Value? {
        guard let text = text(option) else { return nil }
        guard let value = read(text) else {
            throw UsageError("\(option.name) takes \(wanted), not \(text.quotedUnlessAddress)", about: text)
        }
        return value
    }

    func number(_ option: Option, atLeast least: Int = 0) throws -> Int? {
        try value(option, wanted: "a whole number from \(least)") { text in
            guard let number = Int(text), number >= least else { return nil }
            return number
        }
    }

    /// The choice whose raw value was given, in any letter case.
    func choice<Choice: RawRepresentable<String>>(_ option: Option, among choices: [Choice]) throws -> Choice? {
        try value(option, wanted: "one of " + choices.names) { text in
            choices.first { $0.rawValue == text.lowercased() }
        }
    }

    func yesOrNo(_ option: Option) throws -> Bool? {
        try value(option, wanted: "one of yes, no") { ["yes": true, "no": false][$0.lowercased()] }
    }

    /// The first operand as one of a command's actions, and the other operands. Throws if it is missing too.
    func action<Action: RawRepresentable<String>>(among actions: [Action]) throws -> (Action, rest: [String]) {
        guard let action = actions.first(where: { $0.rawValue == operands.first }) else {
            throw UsageError("say what to do: \(actions.names)")
        }
        return (action, Array(operands.dropFirst()))
    }

    func date(_ option: Option) throws -> Date? {
        try value(option, wanted: "a date such as 2024-03-04") { text in
            // 01/02/2024 could be either of two days, so the year must come first.
            guard text.prefix(4).allSatisfy(\.isNumber) else { return nil }
            return Timestamp.date(reading: text)
        }
    }

    func duration(_ option: Option) throws -> TimeInterval? {
        try value(option, wanted: "a length of time such as 1200, 20:00 or 20m", DurationReader.seconds(in:))
    }

    /// A number of seconds above zero, which may have a fraction.
    func seconds(_ option: Option) throws -> TimeInterval? {
        try value(option, wanted: "a number of seconds") { text in
            guard let seconds = Double(text), seconds > 0 else { return nil }
            return seconds
        }
    }

    /// Without any user name and password, which every address resolved against it would repeat.
    func webAddress(_ option: Option) throws -> URL? {
        try value(option, wanted: "a web address") { text in
            guard let address = Address(typed: text), address.isWeb else { return nil }
            return address.credentials == nil ? address.url : address.withoutCredentials.url
        }
    }

    /// Any text but the empty one, which is usually a shell variable that was not set. An address with a password
    /// is refused too, since messages quote paths.
    func path(_ option: Option, wanted: String) throws -> String? {
        try value(option, wanted: wanted) { text in
            if text.isEmpty { return nil }
            if Address.mayHoldPassword(text), FileKind(at: text) == .missing { return nil }
            return text
        }
    }
}

extension Array where Element: RawRepresentable<String> {
    /// The raw values, as a message lists them.
    var names: String { map(\.rawValue).joined(separator: ", ") }
}
