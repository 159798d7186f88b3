import EpisodeIndex
import EpisodeKit

/// The list that `list` and `export` work on: of the inputs, or of the index when there are none.
struct Selection {
    private static let limit = Option("--limit", "N", help: "At most N rows in all.")
    private static let limitPerFeed = Option("--limit-per-feed", "N", help: "At most N rows of each feed.")
    private static let order = Option("--order", "ORDER", help: "newest, oldest, or show for the show's own order.")
    private static let group = Option(
        "--group", "BY", help: "A section for each feed (the default), season or day, or none.")
    static let options = [limit, limitPerFeed, order, group] + Filters.options + InputReader.options

    private let arguments: Arguments
    private let console: Console
    private let grouping: String
    private var query: EpisodeQuery

    init(_ arguments: Arguments, console: Console) throws {
        self.arguments = arguments
        self.console = console
        grouping = try arguments.choice(Self.group, among: ["feed", "season", "day", "none"]) ?? "feed"
        query = try Filters.query(from: arguments)
        query.order =
            try arguments.choice(Self.order, among: ["newest", "oldest", "show"]).map(EpisodeOrder.init) ?? .newestFirst
        query.limit = try arguments.number(Self.limit)
        query.limitPerFeed = try arguments.number(Self.limitPerFeed)
        query.groupsByFeed = grouping == "feed" || grouping == "season"
        if !arguments.operands.isEmpty, let option = Filters.needingIndex.first(where: arguments.has) {
            throw UsageError("\(option.name) works on the index, not on files")
        }
    }

    func list(includingNotes: Bool) async throws -> EpisodeList {
        let list =
            arguments.operands.isEmpty ? try await indexList(includingNotes: includingNotes) : try await fileList()
        return grouping == "season"
            ? list.groupedBySeason() : grouping == "day" ? list.groupedByDay(timeZone: .gmt) : list
    }

    /// The list's feeds. The index knows a feed's real address, which beats the one that the feed gives.
    func feeds() async throws -> [PodcastFeed] {
        guard arguments.operands.isEmpty else { return try await list(includingNotes: false).feeds }
        guard let library = try Index(arguments).openIfPresent(console: console) else { return [] }
        var query = try await query(for: library, includingNotes: false)
        // One row shows that a feed has a match, unless rows count toward a total.
        if query.limit == nil { query.limitPerFeed = min(query.limitPerFeed ?? 1, 1) }
        let ids = Set(try await library.episodes(matching: query).feeds.map(\.id))
        return try await library.subscriptions().filter { ids.contains($0.id) }.map(\.feedAtSource)
    }

    /// Unless an order is asked for, a feed's rows stand as they do in its file.
    private func fileList() async throws -> EpisodeList {
        var list = Filters.apply(query, to: try await InputReader(arguments, console: console).list(arguments.operands))
        let order = query.groupsByFeed || query.order == .oldestFirst ? query.order : .newestFirst
        if arguments.has(Self.order) || !query.groupsByFeed { list = list.sorted(order) }
        list = list.limited(perSection: query.limitPerFeed)
        return (query.groupsByFeed ? list : list.timeline(order)).limited(to: query.limit)
    }

    private func indexList(includingNotes: Bool) async throws -> EpisodeList {
        guard let library = try Index(arguments).openIfPresent(console: console) else { return EpisodeList() }
        return try await library.episodes(matching: query(for: library, includingNotes: includingNotes))
    }

    private func query(for library: PodcastLibrary, includingNotes: Bool) async throws -> EpisodeQuery {
        var query = query
        query.includesNotes = includingNotes
        query.feedIDs = try await Filters.feedIDs(from: arguments, in: library)
        return query
    }
}
