import EpisodeIndex
import EpisodeService

/// The parameters of the routes that give lists.
enum ListParameters {
    static let filters = ListControls.filters.map(\.parameter.declaration)
    static let arrangement = ListControls.arrangement.map(\.parameter.declaration)

    static let limit = Parameter(
        "limit", .wholeNumber(from: 1, requestLimit: Limits.rows),
        "The most rows. The default is \(Limits.rowsByDefault), and \(Limits.rows) for RSS and M3U.")
    static let notes = Parameter("notes", .flag, "Whether rows have their notes.")
    static let cursor = Parameter(
        "cursor", ValueType.text.map(wanted: "a page's `next`") { EpisodePage.Cursor($0) },
        "The `next` of the page before.")

    /// All that a route with pages takes.
    static let paged: [any AnyParameter] = filters + arrangement + [limit, cursor, notes]

    static func selection(from input: Input) -> EpisodeSelection {
        var selection = EpisodeSelection()
        input.apply(ListControls.filters + ListControls.arrangement, to: &selection)
        selection.query.limit = input[limit]
        selection.query.includesNotes = input[notes] ?? false
        return selection
    }
}
