import EpisodeIndex
import EpisodeKit
import Foundation

func useTranscripts(in indexURL: URL) async throws {
    let fileURL = URL(fileURLWithPath: "Samples/Transcripts/harbour-lights.vtt")
    let transcript = try FeedParser().parseTranscript(contentsOf: fileURL).transcript
    for paragraph in transcript.paragraphs() { print(paragraph.speaker ?? "", paragraph.text) }
    print(transcript.cue(at: 66)?.text ?? "A pause")

    let library = try await PodcastLibrary.open(fileURL: indexURL)
    let row = try await library.episodes().rows[0]

    try await library.transcripts.attach(transcript, to: row.id)

    // With one attached, this fetches nothing.
    let found = try await library.transcripts.transcript(of: row.id)
    try await library.updateSettings(of: row.feed.id) { $0.fetchesTranscripts = true }
    print(found?.speakers ?? [])

    for hit in try await library.transcripts.search("last ferry") {
        print(hit.row.episode.title, hit.startTime ?? 0, hit.speaker ?? "")
    }
    try await library.close()
}
