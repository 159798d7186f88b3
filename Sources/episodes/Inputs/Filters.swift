import EpisodeIndex
import EpisodeKit
import Foundation

/// The options that narrow a list.
enum Filters {
    static let feed = Option("--feed", "FEED", help: "Only this feed, by ID, address or title. May be repeated.")
    private static let played = Option("--played", help: "Only played episodes.")
    private static let unplayed = Option("--unplayed", help: "Only unplayed episodes.")
    private static let starred = Option("--starred", help: "Only starred episodes.")
    private static let inProgress = Option("--in-progress", help: "Only episodes that are begun and not played.")
    private static let withdrawn = Option("--withdrawn", help: "Only episodes that have left their feed.")
    private static let notWithdrawn = Option("--not-withdrawn", help: "Only episodes that are still in their feed.")
    private static let since = Option(
        "--since", "DATE", help: "Only episodes from this date on, such as 2024-03-04 (UTC).")
    private static let before = Option("--before", "DATE", help: "Only episodes from before this date.")
    private static let shortest = Option(
        "--min-duration", "TIME", help: "Only episodes at least this long, such as 1200, 20:00 or 20m.")
    private static let longest = Option("--max-duration", "TIME", help: "Only episodes at most this long.")
    private static let season = Option("--season", "N", help: "Only this season.")
    private static let type = Option("--type", "TYPE", help: "Only full, trailer or bonus episodes.")

    static let needingIndex = [feed, played, unplayed, starred, inProgress, withdrawn, notWithdrawn]
    static let options = needingIndex + [since, before, shortest, longest, season, type]

    /// All but `--feed`, which takes an open index to look up.
    static func query(from arguments: Arguments) throws -> EpisodeQuery {
        var query = EpisodeQuery()
        query.isPlayed = try arguments.either(played, or: unplayed)
        query.isWithdrawn = try arguments.either(withdrawn, or: notWithdrawn)
        query.isStarred = arguments.has(starred) ? true : nil
        query.isInProgress = arguments.has(inProgress) ? true : nil
        query.publishedSince = try arguments.date(since)
        query.publishedBefore = try arguments.date(before)
        query.minimumDuration = try arguments.duration(shortest)
        query.maximumDuration = try arguments.duration(longest)
        query.season = try arguments.number(season)
        query.episodeType = try arguments.choice(type, among: ["full", "trailer", "bonus"]).map(EpisodeType.init)
        return query
    }

    static func feedIDs(from arguments: Arguments, in library: PodcastLibrary) async throws -> [FeedID]? {
        arguments.has(feed) ? try await library.subscriptions(named: arguments.all(feed)).map(\.id) : nil
    }

    /// Narrows a list of files as the index would narrow its own.
    static func apply(_ query: EpisodeQuery, to list: EpisodeList) -> EpisodeList {
        func test<Value>(
            _ bound: Value?, _ value: @escaping (PodcastEpisode) -> Value?, _ holds: @escaping (Value, Value) -> Bool
        ) -> ((PodcastEpisode) -> Bool)? {
            bound.map { bound in { episode in value(episode).map { holds($0, bound) } ?? false } }
        }
        let tests = [
            test(query.publishedSince, \.publishedAt, >=), test(query.publishedBefore, \.publishedAt, <),
            test(query.minimumDuration, \.duration, >=), test(query.maximumDuration, \.duration, <=),
            test(query.season, \.season, ==), test(query.episodeType, { $0.episodeType ?? .full }, ==),
        ].compactMap { $0 }
        return tests.isEmpty ? list : list.filter { row in tests.allSatisfy { $0(row.episode) } }
    }
}
