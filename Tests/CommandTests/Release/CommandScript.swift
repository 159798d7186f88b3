import Foundation
import Testing

@testable import EpisodeTestSupport

/// A file of shell lines whose output a release has recorded. See Tests/Fixtures/README.md.
struct CommandScript: Sendable, CustomTestStringConvertible {
    let fileURL: URL

    /// The `Commands` folder of each release that has one.
    static let releaseFolders = contents(of: Paths.fixture(""))
        .filter { $0.lastPathComponent.hasPrefix("Release-") }
        .map { $0.appendingPathComponent("Commands") }
        .filter { FileManager.default.fileExists(atPath: $0.path) }

    static func all(in folder: URL) -> [CommandScript] {
        contents(of: folder).filter { $0.pathExtension == "script" }.map(CommandScript.init)
    }

    var testDescription: String { fileURL.pathComponents.suffix(3).joined(separator: "/") }
    var recordingURL: URL { fileURL.deletingPathExtension().appendingPathExtension("recorded") }

    /// The lines to run, without comments and blank lines.
    func lines() throws -> [String] {
        try Data(contentsOf: fileURL).text.split(separator: "\n").map(String.init).filter { !$0.hasPrefix("#") }
    }

    func recording() throws -> Recording { try Recording(text: Data(contentsOf: recordingURL).text) }

    /// Runs every line, and masks what differs from run to run, except for IDs.
    /// - Parameter binary: The path of the command; nil for the one that was built with the tests.
    func run(binary: String? = nil) async throws -> Recording {
        let shell = Shell()
        let files = fileURL.deletingLastPathComponent().appendingPathComponent("files")
        try #require(await shell("cp -R '\(files.path)'/* .").status == 0)

        let server = Server()
        let site = shell.folder["site"]
        server.route("*") { Self.reply(to: $0, from: site) }
        server.hold("/silent")

        var prelude = "SERVER=\(server.url(""))\nexport EPISODES_SYNC_PASSWORD=secret\n"
        if let binary { prelude += "episodes() { '\(binary)' \"$@\"; }\n" }

        var recording = Recording()
        for line in try lines() {
            let result = try await shell(prelude + line)
            let output = OutputKind(of: line) == .forPeople ? Data() : result.data
            let masked = Self.masked(output, port: server.port, folder: shell.folder.url)
            recording.steps.append(Recording.Step(line: line, status: result.status, output: masked))
        }
        return recording
    }

    /// A feed on the web gets its ID, and so its episodes get theirs, from an address with a random port.
    var hasRandomIDs: Bool { fileURL.lastPathComponent == "web.script" }

    private static func masked(_ output: Data, port: UInt16, folder: URL) -> [String] {
        let text = output.split(separator: UInt8(ascii: "\r"), omittingEmptySubsequences: false)
            .map(\.text)
            .joined(separator: "{CR}")
            .replacing("127.0.0.1:\(port)", with: "127.0.0.1:{port}")
            .replacing(folder.path, with: "{folder}")
            .replacing(
                #/"(refreshedAt|retryAfter|arrivedAt|lastHeardAt|finishedAt)":"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?Z"/#
            ) {
                "\"\($0.1)\":\"{time}\""
            }
            .replacing(#/"id":"\w{8}(?:-\w{4}){3}-\w{12}"/#, with: #""id":"{uuid}""#)
        return text.linesWithoutEnds
    }

    private static func reply(to request: Server.Request, from site: URL) -> Server.Reply {
        let file = site.appendingPathComponent(request.path)
        let words = (try? Data(contentsOf: file.appendingPathExtension("status")))?.text
            .split(whereSeparator: \.isWhitespace)
        if let words, let status = Int(words.first ?? "") {
            if words.count > 1 { return .redirect(status, to: String(words[1])) }
            return Server.Reply(status: status, headers: status == 429 ? ["Retry-After": "3600"] : [:])
        }
        guard let body = try? Data(contentsOf: file) else { return Server.Reply(status: 404) }
        return Server.Reply(body: body)
    }

    private static func contents(of folder: URL) -> [URL] {
        let names = (try? FileManager.default.contentsOfDirectory(atPath: folder.path)) ?? []
        return names.sorted().map { folder.appendingPathComponent($0) }
    }
}
