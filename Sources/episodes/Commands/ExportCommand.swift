import EpisodeIndex
import EpisodeKit
import Foundation

struct ExportCommand: Command {
    private static let formats = ["json", "csv", "m3u", "opml", "rss", "html"]
    private static let format = Option("--format", "FORMAT", help: "One of \(formats.joined(separator: ", ")).")
    private static let output = Option(
        "--output", "PATH", help: "Write this file, not standard output. For html, this folder, not ./gallery.")
    private static let title = Option("--title", "TEXT", help: "For html: the gallery's title.")
    private static let downloadArtwork = Option(
        "--download-artwork", help: "For html: save the images in the gallery, and use their real sizes.")

    let name = "export"
    let operands = "--format FORMAT [INPUT...]"
    let summary = "Write the list as JSON, CSV, M3U, OPML, RSS or an HTML gallery."
    let options = [format, output, title, downloadArtwork] + Selection.options

    func run(_ arguments: Arguments, console: Console) async throws {
        guard let format = try arguments.choice(Self.format, among: Self.formats) else {
            throw UsageError("name a format with --format: \(Self.formats.joined(separator: ", "))")
        }
        if format != "html", let option = [Self.title, Self.downloadArtwork].first(where: arguments.has) {
            throw UsageError("\(option.name) goes with --format html")
        }
        let path = try arguments.value(Self.output, wanted: "a path") { $0.isEmpty ? nil : $0 }.flatMap {
            $0 == "-" ? nil : $0
        }
        if let path { try refuseToReplace(URL(fileURLWithPath: path), arguments) }
        let list = try await Selection(arguments, console: console).list(
            includingNotes: format != "opml" && format != "m3u")
        // An earlier export is worth more than an empty one.
        if list.sections.isEmpty, console.hasFailed { return }
        if format == "html" {
            let gallery = Gallery(
                list: list, title: arguments.text(Self.title), folder: URL(fileURLWithPath: path ?? "gallery"))
            try await gallery.write(downloadsArtwork: arguments.has(Self.downloadArtwork), console: console)
            return console.note("Wrote \(counted(list.rowCount, "episode")) to \(gallery.pageURL.path)")
        }
        let data =
            format == "opml"
            ? try await opml(of: list, arguments, console: console) : try list.data(as: ExportFormat(name: format))
        let silent = format == "m3u" ? list.rows.count { $0.episode.enclosureURL?.isWebAddress != true } : 0
        if silent > 0 { console.note("Left out \(counted(silent, "episode")) with no media on the web.") }
        if let path { try OutputFile.write(data, to: URL(fileURLWithPath: path)) } else { try console.write(data) }
    }

    private func refuseToReplace(_ output: URL, _ arguments: Arguments) throws {
        let sources = try arguments.operands.map { URL(fileURLWithPath: $0) } + [Index(arguments).fileURL]
        let path = output.resolvingSymlinksInPath().path
        if !output.hasDirectoryPath, sources.contains(where: { $0.resolvingSymlinksInPath().path == path }) {
            throw UsageError("--output would replace an input or the index")
        }
    }

    /// The index knows a feed's real address, which beats the one that the feed gives.
    private func opml(of list: EpisodeList, _ arguments: Arguments, console: Console) async throws -> Data {
        var feeds = list.feeds
        if arguments.operands.isEmpty, !feeds.isEmpty {
            let ids = Set(feeds.map(\.id))
            feeds = try await Index(arguments).open().subscriptions().filter { ids.contains($0.id) }.map(\.feedAtSource)
        }
        let document = OPMLDocument(title: "Subscriptions", feeds: feeds)
        let missing = feeds.count - document.feeds.count
        if missing > 0 { console.note("Left out \(counted(missing, "feed")) with no web address.") }
        return document.data()
    }
}
