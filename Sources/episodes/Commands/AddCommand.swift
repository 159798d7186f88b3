import EpisodeIndex
import EpisodeKit
import Foundation

struct AddCommand: Command {
    let name = "add"
    let operands = "SOURCE..."
    let summary = "Subscribe to web addresses, feed files, folders of them, or the feeds of an OPML file."
    let options = [Index.force] + Index.fetchOptions

    func run(_ arguments: Arguments, console: Console) async throws {
        let operands = try arguments.requireOperands("name a web address, a file or a folder")
        if operands.contains("-") {
            throw UsageError("standard input cannot be refreshed; save it to a file and add that")
        }
        let index = try Index(arguments)
        let sources: [(url: URL, file: Input?)] = operands.flatMap { operand in
            URL(typedAddress: operand).map { [($0, nil)] }
                ?? Input.expanding([operand], console: console).map { ($0.fileURL, $0) }
        }
        for file in sources.compactMap(\.file) where !file.isFromFolder && file.looksLikeAnAddress {
            console.note("If that is a web address, put https:// in front of it.")
        }
        let library = try index.openOrCreate()
        let progress: RefreshProgress.Handler = {
            console.progress("Added", done: $0.completedCount, of: $0.totalCount)
        }
        let report = try await library.subscribe(
            to: sources.map(\.url), options: index.refreshOptions, progress: progress)

        var entries: [RefreshReport.Entry] = []
        var passedOver: [String] = []
        for (position, (source, var entry)) in zip(sources, report.entries).enumerated() {
            // Errors name only the host, which many feeds share.
            if source.file == nil, sources.count > 1 { entry.title = entry.title ?? "Source \(position + 1)" }
            if let file = source.file, let error = entry.error?.feedError, file.isPassedOver(for: error) {
                passedOver.append(file.name)
            } else if let file = source.file, !file.isFromFolder, entry.error?.feedError?.code == .subscriptionList {
                guard let document = subscriptionList(in: file, parser: index.configuration.parser, console: console)
                else { continue }
                entries += try await library.subscribe(to: document, options: index.refreshOptions, progress: progress)
                    .entries
            } else {
                entries.append(entry)
            }
        }
        Input.note(passedOver: passedOver, console: console)
        try ReportPrinter(console: console, printsJSON: arguments.has(.json)).print(entries, listsUnchanged: true)
    }

    private func subscriptionList(in file: Input, parser: FeedParser, console: Console) -> OPMLDocument? {
        do {
            let parsed = try parser.parseOPML(contentsOf: file.fileURL)
            for diagnostic in parsed.diagnostics { console.note("\(file.name): \(diagnostic)") }
            return parsed.document
        } catch {
            console.fail("\(error)")
            return nil
        }
    }
}
