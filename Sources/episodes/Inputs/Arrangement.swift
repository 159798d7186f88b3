import EpisodeService

/// The options that order, group and limit a list.
enum Arrangement {
    private static let limit = Option("--limit", "N", help: "At most N rows in all.")
    private static let limitPerFeed = Option("--limit-per-feed", "N", help: "At most N rows of each feed.")
    private static let order = Option("--order", "ORDER", help: "newest, oldest, or show for the show's own order.")
    private static let group = Option(
        "--group", "BY", help: "A section for each feed (the default), season or day, or none.")
    static let options = [limit, limitPerFeed, order, group]

    /// A selection with these options and with the ``Filters``.
    static func selection(from arguments: Arguments) throws -> EpisodeSelection {
        var selection = try Filters.selection(from: arguments)
        selection.grouping = try arguments.choice(group, among: Grouping.allCases)
        selection.order = try arguments.choice(order, among: ListOrder.allCases)
        selection.query.limit = try arguments.number(limit)
        selection.query.limitPerFeed = try arguments.number(limitPerFeed)
        return selection
    }
}
