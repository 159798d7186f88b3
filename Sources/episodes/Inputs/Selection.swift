import EpisodeIndex
import EpisodeKit

/// The list that `list` and `export` work on: of the inputs, or of the index when there are none.
struct Selection {
    private static let limit = Option("--limit", "N", help: "At most N rows in each section.")
    private static let total = Option("--total", "N", help: "At most N rows in all.")
    private static let order = Option("--order", "ORDER", help: "newest, oldest, or show for the show's own order.")
    private static let group = Option(
        "--group", "BY", help: "A section for each feed (the default), season or day, or none.")
    static let options = [limit, total, order, group] + Filters.options + InputReader.options

    private let arguments: Arguments
    private let console: Console
    private let query: EpisodeQuery
    private let grouping: String
    private let order: EpisodeOrder?
    private let perSection: Int?
    private let total: Int?

    init(_ arguments: Arguments, console: Console) throws {
        self.arguments = arguments
        self.console = console
        query = try Filters.query(from: arguments)
        grouping = try arguments.choice(Self.group, among: ["feed", "season", "day", "none"]) ?? "feed"
        order = try arguments.choice(Self.order, among: ["newest", "oldest", "show"]).map(EpisodeOrder.init)
        perSection = try arguments.number(Self.limit)
        total = try arguments.number(Self.total)
        if !arguments.operands.isEmpty, let option = Filters.needingIndex.first(where: arguments.has) {
            throw UsageError("\(option.name) works on the index, not on files")
        }
    }

    func list(includingNotes: Bool) async throws -> EpisodeList {
        var list =
            arguments.operands.isEmpty ? try await indexList(includingNotes: includingNotes) : try await fileList()
        if grouping == "season" { list = list.groupedBySeason() }
        if grouping == "day" { list = list.groupedByDay(timeZone: .gmt) }
        return perSection == nil && total == nil ? list : list.limited(perSection: perSection, total: total)
    }

    private func fileList() async throws -> EpisodeList {
        let list = Filters.apply(query, to: try await InputReader(arguments, console: console).list(arguments.operands))
        guard grouping == "none" else { return order.map(list.sorted) ?? list }
        return EpisodeList(sections: [.init(id: .init(rawValue: "timeline"), rows: list.rows)]).sorted(
            order ?? .newestFirst)
    }

    private func indexList(includingNotes: Bool) async throws -> EpisodeList {
        guard let library = try Index(arguments).openIfPresent(console: console) else { return EpisodeList() }
        var query = query
        query.feedIDs = try await Filters.feedIDs(from: arguments, in: library)
        query.order = order ?? .newestFirst
        query.includesNotes = includingNotes
        query.groupsByFeed = grouping != "none"
        if grouping == "feed" { (query.limitPerFeed, query.limit) = (perSection, total) }
        if grouping == "none" { query.limit = [perSection, total].compactMap { $0 }.min() }
        return try await library.episodes(matching: query)
    }
}
