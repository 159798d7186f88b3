import EpisodeBase
import EpisodeHTTP
import EpisodeIndex
import EpisodeKit
import EpisodeService
import Foundation

/// Any list as an RSS feed and as a playlist, for podcast apps and players.
enum LinkRoutes {
    private struct Document: Encodable {
        let rss: String
        let m3u: String
        let key: String
    }

    private static let title = Parameter("title", .text, "The name of the feed or the playlist.")
    private static let parameters = ListParameters.filters + ListParameters.arrangement + [ListParameters.limit, title]

    static let all = [
        Route(
            "GET", "/v1/links", name: "getLinks",
            "The addresses of a list's feed and playlist, and the read-only token.",
            query: parameters, reply: .document("Links"), handle: links),
        Route(
            "DELETE", "/v1/links", name: "revokeLinks",
            "Replaces the read-only token, so that no earlier address works.",
            reply: .nothing
        ) { call in
            try await call.services.linkToken.replace()
            return .noContent
        },
        Route(
            "GET", "/v1/episodes.rss", name: "getRSS", "A list as a podcast feed.", query: parameters,
            reply: .content("application/rss+xml"), isOpenToLinks: true
        ) { call in
            try await .text(export(call, as: .rss), type: "application/rss+xml; charset=utf-8")
        },
        Route(
            "GET", "/v1/episodes.m3u", name: "getM3U", "A list as a playlist.", query: parameters,
            reply: .content("audio/x-mpegurl"), isOpenToLinks: true
        ) { call in
            try await .text(export(call, as: .m3u), type: "audio/x-mpegurl; charset=utf-8")
        },
    ]

    @Sendable private static func links(_ call: Call) async throws -> Response {
        // Resolving the names reports a wrong one now, and not later in the app that follows the link.
        _ = try await ListParameters.selection(from: call.input).resolvedQuery(in: call.library)
        let query = call.request.arguments.filter { argument in parameters.contains { $0.name == argument.name } }
            .map { "\($0.name)=\(($0.value.removingPercentEncoding ?? "").percentEncoded)" }
        let links = call.links
        let document = Document(
            rss: links.address(of: "/v1/episodes.rss", query: query),
            m3u: links.address(of: "/v1/episodes.m3u", query: query), key: links.token)
        // The document repeats only what the client has sent, so it needs no masking.
        return Response(headers: ["Content-Type": "application/json"], body: .bytes(try JSONText.encode(document)))
    }

    private static func export(_ call: Call, as format: ExportFormat) async throws -> Data {
        var selection = ListParameters.selection(from: call.input)
        selection.query.includesNotes = format == .rss
        var query = try await selection.resolvedQuery(in: call.library)
        query.limit = min(query.limit ?? Limits.rows, Limits.rows)
        // Neither format has sections. Without grouping, the limit keeps the newest episodes of all shows.
        if selection.grouping == nil, selection.order != .show { query.groupsByFeed = false }
        let list = try await call.links.replacingPrivateAddresses(
            in: call.library.episodes(matching: query), secrets: call.services.secrets.current())

        let name = call.input[title] ?? selection.smartListName ?? query.queueName ?? defaultTitle(for: query, of: list)
        var channel = PodcastFeed(title: name)
        channel.description = "Episodes from EpisodeKit."
        channel.link = URL(string: call.baseAddress + "/")
        channel.iTunesImageURL = list.feeds.count == 1 ? list.feeds[0].iTunesImageURL : nil
        // A show's own header would name its address, or announce a move, and an app would then leave this list.
        let rows = list.rows.map { row in
            EpisodeList.Row(episode: episode(for: row, links: call.links), feed: format == .rss ? channel : row.feed)
        }
        let exported = EpisodeList(sections: [EpisodeList.Section(timeline: rows)])
        return try exported.data(as: format, options: ExportOptions(title: name))
    }

    private static func defaultTitle(for query: EpisodeQuery, of list: EpisodeList) -> String {
        if query.isInInbox == true { return "Inbox" }
        if query.feedIDs?.count == 1, let feed = list.feeds.first { return feed.title }
        return "Episodes"
    }

    /// Its file's address is this server's, so that it stays the same once the episode is downloaded.
    private static func episode(for row: EpisodeList.Row, links: Links) -> PodcastEpisode {
        var episode = row.episode
        // Two shows may use the same guid.
        episode.guid = row.id.rawValue
        episode.isGUIDPermalink = false
        episode.author = episode.author ?? row.feed.title
        episode.iTunesImageURL = row.artworkURL
        if episode.isPlayable, episode.enclosureURL?.isWebAddress == true, let url = links.media(of: episode) {
            episode.enclosureURL = url
            episode.enclosures = [Enclosure(url: url, length: episode.enclosureLength, type: episode.enclosureType)]
            episode.media.contents = []
        }
        return episode
    }
}
