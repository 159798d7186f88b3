import EpisodeIndex
import EpisodeKit
import EpisodeService

/// Lists of episodes, and one episode with its state, chapters and transcript.
enum EpisodeRoutes {
    private static let isPlayed = Parameter("isPlayed", .flag, "A played episode leaves the inbox and every queue.")
    private static let isStarred = Parameter("isStarred", .flag, "Whether the episode is starred.")
    private static let position = Parameter("positionSeconds", .duration, "Where to resume.")
    private static let progress = Parameter("positionSeconds", .duration, "Where the player is.", isRequired: true)
    private static let duration = Parameter("durationSeconds", .duration, "The length that the player has measured.")
    private static let age = Parameter(
        "secondsAgo", .duration, "How old a late report is. It is ignored if the episode has been heard since.")

    static let all = [
        Route(
            "GET", "/v1/episodes", name: "listEpisodes", "A page of episodes, as sections and rows.",
            query: ListParameters.paged, reply: .document("List")
        ) { try await $0.page() },
        Route(
            "PATCH", "/v1/episodes", name: "updateEpisodes",
            "Marks or stars all episodes that pass the filters, of which there must be one. They do not enter the history.",
            query: ListParameters.filters, body: [isPlayed, isStarred], reply: .document("Count"), handle: updateAll),
        Route(
            "GET", "/v1/episodes/{episodeID}", name: "getEpisode", "One row, with its notes.", reply: .document("Row")
        ) { try await $0.responseWithRow() },
        Route(
            "PATCH", "/v1/episodes/{episodeID}", name: "updateEpisode",
            "Marks or stars an episode, or sets its position.",
            body: [isPlayed, isStarred, position], reply: .document("Row"), handle: update),
        Route(
            "POST", "/v1/episodes/{episodeID}/progress", name: "recordProgress",
            "Saves a player's position. Near its end, the episode becomes played.", body: [progress, duration, age],
            reply: .document("Progress"), handle: recordProgress),
        Route(
            "GET", "/v1/episodes/{episodeID}/chapters", name: "getChapters",
            "The chapters, from the episode's audio on disk, its chapters file, its tags or its notes.",
            reply: .document("Chapters")
        ) { call in
            try await .json(encoding: ["chapters": call.chapters()])
        },
        Route(
            "GET", "/v1/episodes/{episodeID}/transcript", name: "getTranscript",
            "The transcript, which is fetched if need be. It has no cues if the episode has none.",
            reply: .document("Transcript")
        ) { call in
            let transcript = try await call.library.transcripts.transcript(of: call.episodeID)
            return try .json(encoding: TranscriptDocument(transcript ?? Transcript(cues: [])))
        },
    ]

    @Sendable private static func update(_ call: Call) async throws -> Response {
        try await call.library.setState(
            isPlayed: call.input[isPlayed], isStarred: call.input[isStarred], position: call.input[position],
            for: call.episodeID)
        return try await call.responseWithRow()
    }

    @Sendable private static func updateAll(_ call: Call) async throws -> Response {
        let selection = try await call.selection()
        guard selection.hasFilters else {
            throw APIError(status: 400, code: "invalidArgument", message: "give a filter, such as `feed` or `played`")
        }
        let count = try await call.library.setState(
            isPlayed: call.input[isPlayed], isStarred: call.input[isStarred],
            forEpisodesMatching: selection.resolvedQuery(in: call.library))
        return try .json(encoding: ["count": count])
    }

    /// A player sends this every few seconds, so the reply has only what may have changed.
    @Sendable private static func recordProgress(_ call: Call) async throws -> Response {
        if let seconds = call.input[age] {
            let row = try await call.row()
            let now = call.library.configuration.clock()
            // A time in the future is from a wrong clock, and does not show which came first.
            if let heard = row.lastHeardAt, (0..<seconds).contains(now.timeIntervalSince(heard)) {
                return try .json(encoding: ProgressDocument(row))
            }
        }
        try await call.library.history.recordProgress(
            call.input[progress] ?? 0, of: call.episodeID, duration: call.input[duration])
        return try await .json(encoding: ProgressDocument(call.row()))
    }
}
