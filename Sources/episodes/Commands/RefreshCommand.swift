import EpisodeIndex

struct RefreshCommand: Command {
    let name = "refresh"
    let operands = "[FEED...]"
    let summary = "Fetch all feeds, or the named ones, and store what has changed."
    let options = [Index.force] + Index.fetchOptions

    func run(_ arguments: Arguments, console: Console) async throws {
        let index = try Index(arguments)
        var entries: [RefreshReport.Entry] = []
        if let library = arguments.operands.isEmpty ? try index.openIfPresent(console: console) : try index.open() {
            let ids =
                arguments.operands.isEmpty ? nil : try await library.subscriptions(named: arguments.operands).map(\.id)
            entries = try await library.refresh(ids, options: index.refreshOptions) {
                console.progress("Refreshed", done: $0.completedCount, of: $0.totalCount)
            }.entries
        }
        try ReportPrinter(console: console, printsJSON: arguments.has(.json)).print(entries, listsUnchanged: false)
    }
}
