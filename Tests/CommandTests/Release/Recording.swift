import Foundation
import Testing

/// What each line of a script printed. As text, a step is `$ LINE`, its output, and `[exit STATUS]`.
struct Recording {
    struct Step {
        let line: String
        let status: Int32
        let output: [String]
    }

    var steps: [Step] = []

    init() {}

    init(text: String) throws {
        var rest = text.linesWithoutEnds[...]
        while let first = rest.popFirst() {
            try #require(first.hasPrefix("$ "))
            let output = rest.prefix { !$0.hasPrefix("[exit ") }
            rest = rest.dropFirst(output.count)
            let last = rest.popFirst() ?? ""
            let status = try #require(Int32(last.filter(\.isNumber)))
            steps.append(Step(line: String(first.dropFirst(2)), status: status, output: Array(output)))
        }
    }

    var text: String {
        var lines: [String] = []
        for step in steps {
            lines.append("$ " + step.line)
            lines += step.output
            lines.append("[exit \(step.status)]")
        }
        return lines.joined(separator: "\n") + "\n"
    }

    /// The text with each ID replaced by `{id:N}`, numbered in the order of their first appearance.
    var textWithMaskedIDs: String {
        var numbers: [Substring: Int] = [:]
        return text.replacing(#/("id":|"feedID":|"addedIDs":\[)"(\w+)"/#) { match in
            let number = numbers[match.2] ?? numbers.count + 1
            numbers[match.2] = number
            return "\(match.1)\"{id:\(number)}\""
        }
    }
}

/// What a script's line prints, which decides how much of it a release promises.
enum OutputKind {
    case json
    case csv
    case rss
    case otherExport
    case help
    case forPeople

    init(of line: String) {
        if line.contains("--json") || line.contains("--format json") {
            self = .json
        } else if line.contains("--format csv") {
            self = .csv
        } else if line.contains("--format rss") {
            self = .rss
        } else if ["m3u", "opml"].contains(where: { line.contains("--format " + $0) }) {
            self = .otherExport
        } else if line.contains("--help") {
            self = .help
        } else {
            self = .forPeople
        }
    }

    /// The commands or options that a help page lists: the first word of each indented line.
    static func names(inHelp lines: [String]) -> [String] {
        lines.filter { $0.hasPrefix("  ") }.compactMap { $0.split(separator: " ").first }.map(String.init)
    }
}

extension String {
    /// Blank lines are kept. The line end at the very end starts no further line.
    var linesWithoutEnds: [String] {
        var lines = split(separator: "\n", omittingEmptySubsequences: false).map(String.init)
        if lines.last == "" { lines.removeLast() }
        return lines
    }
}
