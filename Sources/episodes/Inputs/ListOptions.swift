import EpisodeIndex
import EpisodeService

/// The options that narrow, order, group and limit a list.
enum ListOptions {
    private static let limit = Option("--limit", "N", help: "At most N rows in all.")

    static let filters = Option.all(of: ListControls.filters)
    static let all = [limit] + Option.all(of: ListControls.arrangement) + filters

    /// What these options ask for.
    static func selection(from arguments: Arguments) throws -> EpisodeSelection {
        var selection = EpisodeSelection()
        try arguments.apply(ListControls.filters + ListControls.arrangement, to: &selection)
        selection.query.limit = try arguments.number(limit)
        return selection
    }

    /// - Throws: `UsageError` if a filter asks about subscriptions or the listener, of which files know nothing.
    static func requireOnlyFiltersForFiles(in arguments: Arguments) throws {
        for filter in ListControls.filters {
            guard let option = Option.all(of: [filter]).first(where: arguments.has) else { continue }
            var selection = EpisodeSelection()
            try arguments.apply([filter], to: &selection)
            if !selection.narrowsParsedFeeds { throw UsageError("\(option.name) works on the index, not on files") }
        }
    }
}
