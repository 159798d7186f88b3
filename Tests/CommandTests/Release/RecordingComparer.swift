import Foundation

/// Finds where today's output breaks what a recording promises. Use one for all the steps of a script.
struct RecordingComparer {
    private enum JSON: Decodable, Equatable {
        case null
        case flag(Bool)
        case number(Double)
        case text(String)
        case array([JSON])
        case object([String: JSON])

        init(from decoder: any Decoder) throws {
            let container = try decoder.singleValueContainer()
            if container.decodeNil() {
                self = .null
            } else if let text = try? container.decode(String.self) {
                self = .text(text)
            } else if let flag = try? container.decode(Bool.self) {
                self = .flag(flag)
            } else if let number = try? container.decode(Double.self) {
                self = .number(number)
            } else if let array = try? container.decode([JSON].self) {
                self = .array(array)
            } else {
                self = .object(try container.decode([String: JSON].self))
            }
        }
    }

    /// The ID that each `{id:N}` has turned out to be in this run.
    private var ids: [String: String] = [:]

    /// A sentence for each broken promise.
    mutating func differences(from recorded: Recording.Step, to current: Recording.Step) throws -> [String] {
        guard current.status == recorded.status else {
            return ["the exit status was \(recorded.status), and is \(current.status)"]
        }
        let kind = OutputKind(of: recorded.line)
        if kind == .help {
            let names = OutputKind.names(inHelp: current.output)
            return OutputKind.names(inHelp: recorded.output).filter { !names.contains($0) }.map { "\($0) is missing" }
        }
        if kind == .rss { return Self.missingLines(of: recorded.output, in: current.output) }
        guard current.output.count == recorded.output.count else {
            return ["there were \(recorded.output.count) lines, and are now \(current.output)"]
        }
        var found: [String] = []
        for (old, new) in zip(recorded.output, current.output) where old != new {
            if kind == .json {
                found += try differences(from: Self.json(old), to: Self.json(new), at: "")
            } else if kind != .csv || !Self.addsColumns(to: old, new) {
                found.append("“\(old)” is now “\(new)”")
            }
        }
        return found
    }

    private mutating func differences(from old: JSON, to new: JSON, at path: String) -> [String] {
        switch (old, new) {
        case (.object(let old), .object(let new)):
            return old.sorted { $0.key < $1.key }.flatMap { key, oldValue in
                guard let newValue = new[key] else { return ["\(path).\(key) is missing"] }
                return differences(from: oldValue, to: newValue, at: "\(path).\(key)")
            }
        case (.array(let old), .array(let new)):
            guard old.count == new.count else { return ["\(path) had \(old.count) elements, and has \(new.count)"] }
            return old.indices.flatMap { differences(from: old[$0], to: new[$0], at: "\(path)[\($0)]") }
        case (.text(let mask), .text(let id)) where mask.hasPrefix("{id:"):
            if ids[mask] == nil, !ids.values.contains(id) { ids[mask] = id }
            return ids[mask] == id ? [] : ["\(path) is not the ID that \(mask) was before"]
        default:
            return old == new ? [] : ["\(path) was \(old), and is \(new)"]
        }
    }

    private static func json(_ line: String) throws -> JSON {
        try JSONDecoder().decode(JSON.self, from: Data(line.utf8))
    }

    /// RSS may gain elements, and an element may gain attributes. What was there stays, in its order.
    private static func missingLines(of old: [String], in new: [String]) -> [String] {
        func parts(of line: String) -> Set<Substring> {
            let attribute = /\ [\w:]+="[^"]*"/
            return Set(line.matches(of: attribute).map(\.output) + [line.replacing(attribute, with: "")[...]])
        }
        var rest = new[...]
        for line in old {
            guard let index = rest.firstIndex(where: { parts(of: $0).isSuperset(of: parts(of: line)) }) else {
                return ["“\(line)” is missing"]
            }
            rest = rest[(index + 1)...]
        }
        return []
    }

    private static func addsColumns(to old: String, _ new: String) -> Bool {
        let rowEnd = "{CR}"
        return old.hasSuffix(rowEnd) && new.hasSuffix(rowEnd) && new.hasPrefix(old.dropLast(rowEnd.count) + ",")
    }
}
