import EpisodeKit
import Foundation

/// Writes a list as a folder of static files that a browser opens from disk.
struct Gallery {
    /// A page from disk may not fetch, so notes come as scripts, in batches, when an episode is opened.
    private static let notesPerFile = 100
    private static let signature = #"<meta name="generator" content="EpisodeKit">"#

    let list: EpisodeList
    let title: String?
    let folder: URL

    var pageURL: URL { folder.appendingPathComponent("index.html") }

    /// The page is replaced last, and its scripts are named by their content, so the folder is whole at every moment.
    func write(downloadsArtwork: Bool, console: Console) async throws {
        if let page = try? Data(contentsOf: pageURL), !page.isEmpty, page.range(of: Data(Self.signature.utf8)) == nil {
            throw CommandError(
                "\(pageURL.path): this page is not a gallery, so it is not replaced; choose another --output")
        }
        let assets = try GalleryAssets(gallery: folder)
        let artwork = downloadsArtwork ? await GalleryArtwork.download(for: list, to: assets, console: console) : nil
        let rows = list.rows
        let batches = stride(from: 0, to: rows.count, by: Self.notesPerFile).map {
            rows[$0..<min($0 + Self.notesPerFile, rows.count)]
        }
        let scripts = OrderedWork(batches, jobs: nil) { batch in
            Result {
                try assets.add(
                    Data(
                        "receiveNotes(\(batch.startIndex), \(try Self.script(for: batch.map(GalleryNotes.init))));".utf8
                    ), as: "js")
            }
        }
        var notesFiles: [String] = []
        for try await script in scripts {
            notesFiles.append(try script.get())
            console.progress("Wrote notes", done: notesFiles.count, of: batches.count)
        }
        let feeds = list.feeds
        let content = GalleryContent(
            list, title: title ?? (feeds.count == 1 && !feeds[0].title.isEmpty ? feeds[0].title : "Episodes"),
            artwork: artwork,
            notesFiles: notesFiles, notesPerFile: Self.notesPerFile)
        let style = try assets.add(Data(PackageResources.gallery_css), as: "css")
        let script = try assets.add(Data(PackageResources.gallery_js), as: "js")
        // The feeds' text goes in last, so nothing in it is taken for a blank to fill.
        let page = String(decoding: PackageResources.gallery_html, as: UTF8.self)
            .replacingOccurrences(of: "{{style}}", with: style).replacingOccurrences(of: "{{script}}", with: script)
            .components(separatedBy: "{{content}}").joined(separator: try Self.script(for: content))
        try OutputFile.write(Data(page.utf8), to: pageURL)
        assets.removeAll(except: Set(notesFiles + [style, script] + (artwork?.values.map(\.path) ?? [])))
    }

    /// JSON with no `<`, so that it cannot end its script element.
    private static func script(for value: some Encodable) throws -> String {
        let pieces = try JSONText.encode(value).split(separator: UInt8(ascii: "<"), omittingEmptySubsequences: false)
        return pieces.map { String(decoding: $0, as: UTF8.self) }.joined(separator: "\\u003c")
    }
}
