import EpisodeIndex
import EpisodeKit
import EpisodeService

/// Shows a progress bar for each running download, on a terminal.
struct DownloadBars {
    private static let barWidth = 20
    private static let mostBars = 10

    let library: PodcastLibrary
    let console: Console

    /// The bars are gone when it returns. If they cannot be drawn, the work goes on without them.
    func show(during work: () async throws -> [EpisodeDownload]) async throws -> [EpisodeDownload] {
        guard console.showsProgress else { return try await work() }
        defer { console.showProgress([]) }
        return try await withThrowingTaskGroup(of: Void.self) { group in
            group.addTask {
                for try await downloads in library.downloads.observe() {
                    console.showProgress(try await lines(for: downloads))
                }
            }
            defer { group.cancelAll() }
            return try await work()
        }
    }

    /// A download whose retry is pending gets a line too, since the command would otherwise seem to hang.
    private func lines(for downloads: [EpisodeDownload]) async throws -> [String] {
        let shown = downloads.filter { $0.state == .running || ($0.state == .waiting && $0.error != nil) }
            .prefix(Self.mostBars)
        let episodes = try await library.episodes(withIDs: shown.map(\.id))
        return shown.map { download in
            let filled = Int((download.fractionCompleted ?? 0) * Double(Self.barWidth))
            let bar = String(repeating: "#", count: filled).padded(to: Self.barWidth)
            let size = ByteCount.text(download.receivedBytes, of: download.totalBytes)
            let title = episodes.title(of: download.id).orUntitled
            let remark = download.state == .waiting ? "trying again: " : ""
            return "[\(bar)] \(size.rightAligned(to: "100.0 MB of 100.0 MB".count))  \(remark)\(title)"
        }
    }
}
