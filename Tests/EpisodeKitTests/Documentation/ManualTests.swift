import Foundation
import Testing

@testable import EpisodeKit
@testable import EpisodeTestSupport

struct ManualTests {
    private func text(_ path: String) throws -> String {
        try Data(contentsOf: Paths.root.appendingPathComponent(path)).text
    }

    /// CI builds and runs the sample packages, so an example that is in one is known to work.
    @Test func everyExampleIsInASample() throws {
        func code(_ text: some StringProtocol) -> String {
            text.split(separator: "\n").filter { !$0.hasPrefix("import ") }.joined().filter { !$0.isWhitespace }
        }
        let folders = ["Consumer", "PodcastApp"].map { Paths.root.appendingPathComponent("Samples/\($0)/Sources") }
        let sources = try folders.flatMap(Paths.files).map {
            code(try Data(contentsOf: $0).text)
        }
        let pages =
            [Paths.root.appendingPathComponent("README.md")]
            + Paths.files(in: Paths.root.appendingPathComponent("docs")).filter { $0.pathExtension == "md" }
        let examples = try pages.flatMap {
            try Data(contentsOf: $0).text.components(separatedBy: "```swift\n").dropFirst().map {
                $0.components(separatedBy: "```")[0]
            }
        }
        #expect(examples.count > 5)
        for example in examples { #expect(sources.contains { $0.contains(code(example)) }, "\(example)") }
    }

    @Test func theTagMapNamesEveryElement() throws {
        let map = try text("docs/tags.md").lowercased()
        let missing = EpisodeKit.Tag.allCases.filter { $0 != .unknown }.map(\.rawValue).filter { name in
            let prefix = ["rss:", "opml:", "atom:"].first(where: name.hasPrefix) ?? ""
            let bare = name.dropFirst(prefix.count)
            return !map.contains("`\(name)`") && !map.contains("`\(bare)`")
        }
        #expect(missing == [])
    }
}
