import EpisodeIndex
import EpisodeKit
import EpisodeService

struct RefreshCommand: Command {
    let name = "refresh"
    let operands = "[FEED...]"
    let summary = "Fetch all feeds, or the named ones, and store what has changed."
    let options = FetchSettings.options

    func run(_ arguments: Arguments, console: Console) async throws {
        let settings = try FetchSettings(arguments)
        let index = try Index(arguments, configuration: settings.configuration, console: console)
        let progress: RefreshProgress.Handler = {
            console.progress("Refreshed", done: $0.completedCount, of: $0.totalCount)
        }
        let report: RefreshReport?
        if arguments.operands.isEmpty {
            report = try await index.withLibraryIfPresent(to: .write) { library in
                try await library.refresh(options: settings.refreshOptions, progress: progress)
            }
        } else {
            report = try await index.withLibrary(to: .write) { library in
                let ids = try await library.subscriptions(named: arguments.operands).map(\.id)
                return try await library.refresh(ids, options: settings.refreshOptions, progress: progress)
            }
        }
        let printer = ReportPrinter(console: console, printsJSON: arguments.has(.json))
        try await printer.print(report?.entries ?? [], listsUnchanged: false)
    }
}
