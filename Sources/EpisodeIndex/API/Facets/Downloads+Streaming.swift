import EpisodeHTTP
import EpisodeKit

// For a server that plays a private episode which has not been downloaded.
extension Downloads {
    /// Whether a request for the episode's file carries a password.
    public func needsPassword(for id: EpisodeID) async throws -> Bool { try await streamer.needsPassword(for: id) }

    /// Requests an episode's file as a download would, with its password, and stores nothing.
    /// - Parameters:
    ///   - id: The episode.
    ///   - headers: Further headers, such as `Range`.
    ///   - receiver: Gets the reply at the end of any redirects, whatever its status.
    public func stream(_ id: EpisodeID, headers: TransportHeaders, to receiver: any ResponseReceiver) async throws {
        try await streamer.stream(id, headers: headers, to: receiver)
    }

    private var streamer: MediaStreamer { MediaStreamer(database: list.database, configuration: list.configuration) }
}
