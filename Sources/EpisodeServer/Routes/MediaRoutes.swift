import EpisodeArtwork
import EpisodeBase
import EpisodeHTTP
import EpisodeIndex
import EpisodeKit
import Foundation

/// Episodes' files, and artwork.
enum MediaRoutes {
    static let all = [
        Route(
            "GET", "/v1/media/{file}", name: "getMedia",
            "An episode's audio or video, with ranges. `file` is its ID, with or without an extension.", reply: .media,
            isOpenToLinks: true, handle: media),
        Route(
            "GET", "/v1/episodes/{episodeID}/artwork", name: "getEpisodeArtwork",
            "The episode's image, or else its show's, from the cache.", reply: .content("image/*"), isOpenToLinks: true
        ) { call in
            let row = try await call.row()
            return try await artwork(at: row.artworkURL, fallback: row.fallbackArtworkURL, for: call)
        },
        Route(
            "GET", "/v1/feeds/{feedID}/artwork", name: "getFeedArtwork", "The show's image, from the cache.",
            reply: .content("image/*"), isOpenToLinks: true
        ) { call in
            let feed = try await call.subscription().feed
            return try await artwork(at: feed.iTunesImageURL, fallback: nil, for: call)
        },
    ]

    @Sendable private static func media(_ call: Call) async throws -> Response {
        let id = call.input[path: "file"].prefix { $0 != "." }
        let row = try await call.row(for: EpisodeID(rawValue: String(id)))
        if let fileURL = row.downloadedFileURL {
            let file = try await DispatchQueue(label: "EpisodeServer.media").run { try MediaFile(at: fileURL) }
            return try file.response(to: call.request)
        }
        guard let url = row.episode.enclosureURL, url.isWebAddress else {
            throw APIError.notFound("the episode has no file on the web")
        }
        let needsPassword = try await call.library.downloads.needsPassword(for: row.id)
        let hasToken = try await call.services.secrets.current().occurs(in: url)
        guard needsPassword || hasToken else { return Response(status: 302, headers: ["Location": url.absoluteString]) }
        return try await MediaRelay().response(to: call.request, with: row.episode, from: call.library)
    }

    private static func artwork(at url: URL?, fallback: URL?, for call: Call) async throws -> Response {
        guard let url else { throw APIError.notFound("the feed names no image") }
        let image = try await call.services.artwork.image(for: url, fallback: fallback)
        let format = ImageHeader(image).format
        let subtype = format == .jpg ? "jpeg" : format?.rawValue ?? "unknown"
        let headers: TransportHeaders = ["Content-Type": "image/" + subtype, "Cache-Control": "private, max-age=86400"]
        return Response(headers: headers, body: .bytes(image))
    }
}
