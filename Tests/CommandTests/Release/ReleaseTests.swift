import Foundation
import Testing

@testable import EpisodeTestSupport

/// Holds the command to what its releases printed.
struct ReleaseTests {
    @Test func eachReleaseIsRecorded() {
        let names = CommandScript.releaseFolders.flatMap(CommandScript.all).map(\.testDescription)
        #expect(names.contains("Release-1.0/Commands/index.script"))
        #expect(names.contains("Release-1.1/Commands/listening.script"))
    }

    @Test(arguments: CommandScript.releaseFolders.flatMap(CommandScript.all))
    func printsWhatWasRecorded(script: CommandScript) async throws {
        let recorded = try script.recording().steps
        let lines = try script.lines()
        try #require(recorded.map(\.line) == lines, "The script has changed since it was recorded.")
        var comparer = RecordingComparer()
        for (old, new) in zip(recorded, try await script.run().steps) {
            let differences = try comparer.differences(from: old, to: new)
            #expect(differences == [], "\(old.line)")
        }
    }

    @Test func everyReleasedOptionIsInAScript() throws {
        let steps = try CommandScript.releaseFolders.flatMap(CommandScript.all).flatMap { try $0.recording().steps }
        func names(listedBy line: String) throws -> [String] {
            let page = try #require(steps.last { $0.line == line }, "No script has “\(line)”.")
            let names = OutputKind.names(inHelp: page.output)
            try #require(!names.isEmpty)
            return names
        }
        for command in try names(listedBy: "episodes --help") {
            // A wrong call shows nothing of what an option does.
            let calls = steps.filter { $0.line.hasPrefix("episodes \(command) ") && $0.status != 2 }
            let used = Set(calls.flatMap { $0.line.split { $0 == " " || $0 == "=" } }.map(String.init))
            let unused = try names(listedBy: "episodes \(command) --help").filter { !used.contains($0) }
            #expect(unused == [], "\(command)")
        }
    }

    @Test(arguments: [
        ("--json", #"{"a":[{"b":1}]}"#, #"{"a":[{"b":1,"c":2}],"d":3}"#, true),
        ("--json", #"{"a":[{"b":1}]}"#, #"{"a":[{"c":1}]}"#, false),
        ("--json", #"{"a":[1]}"#, #"{"a":[1,2]}"#, false),
        ("--json", #"{"a":1}"#, #"{"a":true}"#, false),
        ("--json", #"["{id:1}","{id:2}","{id:1}"]"#, #"["x","y","x"]"#, true),
        ("--json", #"["{id:1}","{id:1}"]"#, #"["x","y"]"#, false),
        ("--json", #"["{id:1}","{id:2}"]"#, #"["x","x"]"#, false),
        ("--format csv", "a,b{CR}", "a,b,c{CR}", true),
        ("--format csv", "a,b{CR}", "a,bc{CR}", false),
        ("--format rss", #"<a b="1">c</a>"#, #"<a b="1" d="2">c</a>"#, true),
        ("--format rss", #"<a b="1">c</a>"#, #"<a b="2">c</a>"#, false),
        ("--format rss", "<a>c</a>", "<a>d</a>", false),
        ("--format m3u", "a", "b", false),
        ("--help", "  --a  Old words", "  --a  New words", true),
        ("--help", "  --a  Words", "  --b  Words", false),
    ])
    func onlyAdditionsAreAllowed(line: String, old: String, new: String, isAllowed: Bool) throws {
        var comparer = RecordingComparer()
        let differences = try comparer.differences(
            from: Recording.Step(line: line, status: 0, output: [old]),
            to: Recording.Step(line: line, status: 0, output: [new]))
        #expect(differences.isEmpty == isAllowed, "\(differences)")
    }
}
