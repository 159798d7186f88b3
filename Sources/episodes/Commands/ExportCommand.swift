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
        let selection = try Selection(arguments, console: console)
        // An earlier export is worth more than an empty one, so after a failure none is written.
        if format == "opml" {
            let feeds = try await selection.feeds()
            if feeds.isEmpty, console.hasFailed { return }
            return try write(opml(of: feeds, console: console), to: path, console: console)
        }
        let list = try await selection.list(includingNotes: format != "m3u")
        if list.sections.isEmpty, console.hasFailed { return }
        if format == "html" {
            let gallery = Gallery(
                list: list, title: arguments.text(Self.title), folder: URL(fileURLWithPath: path ?? "gallery"))
            try await gallery.write(downloadsArtwork: arguments.has(Self.downloadArtwork), console: console)
            return console.note("Wrote \(counted(list.rowCount, "episode")) to \(gallery.pageURL.path)")
        }
        let silent = format == "m3u" ? list.rows.count { $0.episode.enclosureURL?.isWebAddress != true } : 0
        if silent > 0 { console.note("Left out \(counted(silent, "episode")) with no media on the web.") }
        try write(list.data(as: ExportFormat(name: format)), to: path, console: console)
    }

    private func write(_ data: Data, to path: String?, console: Console) throws {
        if let path { try OutputFile.write(data, to: URL(fileURLWithPath: path)) } else { try console.write(data) }
    }

    private func refuseToReplace(_ output: URL, _ arguments: Arguments) throws {
        let sources = try arguments.operands.map { URL(fileURLWithPath: $0) } + [Index(arguments).fileURL]
        let path = output.resolvingSymlinksInPath().path
        if !output.hasDirectoryPath, sources.contains(where: { $0.resolvingSymlinksInPath().path == path }) {
            throw UsageError("--output would replace an input or the index")
        }
    }

    private func opml(of feeds: [PodcastFeed], console: Console) -> Data {
        let document = OPMLDocument(title: "Subscriptions", feeds: feeds)
        let missing = feeds.count - document.feeds.count
        if missing > 0 { console.note("Left out \(counted(missing, "feed")) with no web address.") }
        return document.data()
    }
}
