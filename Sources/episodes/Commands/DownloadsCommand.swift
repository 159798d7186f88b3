import EpisodeIndex
import EpisodeKit
import EpisodeService
import Foundation

struct DownloadsCommand: Command {
    private enum Action: String, CaseIterable {
        case add, pause, resume, remove
    }

    private static let queued = Option("--queued", "yes|no", help: "Whether all that is queued is downloaded.")
    private static let deletePlayed = Option("--delete-played", "yes|no", help: "Whether played episodes are deleted.")
    private static let quota = Option("--quota", "SIZE", help: "Keep at most this much, such as 500MB or 2GB, or none.")
    private static let policyOptions = [queued, deletePlayed, quota]

    let name = "downloads"
    let operands = "[add|pause|resume|remove ID...]"
    let summary = "Print or change the list of downloads and its policy. 'episodes download' carries them out."
    let options = policyOptions + [DownloadCommand.folder, .json]

    func run(_ arguments: Arguments, console: Console) async throws {
        let request = arguments.operands.isEmpty ? nil : try arguments.action(among: Action.allCases)
        if request?.rest.isEmpty == true { throw UsageError("give an episode's ID") }
        let folder = try arguments.path(DownloadCommand.folder, wanted: "a folder's path").map {
            URL(fileURLWithPath: $0)
        }
        if folder != nil, request?.0 != .add { throw UsageError("--to goes with downloads add") }
        let changePolicy = try policyChange(from: arguments)

        let index = try Index(arguments, console: console)
        let document = try await index.withLibrary(to: request == nil && changePolicy == nil ? .read : .write) {
            library in
            let downloads = library.downloads
            if let changePolicy { try await downloads.setPolicy(changePolicy(downloads.policy())) }
            if let (action, prefixes) = request {
                let ids = await library.episodeIDs(startingWith: prefixes, console: console)
                switch action {
                case .add: try await downloads.add(ids, to: folder)
                case .pause: try await downloads.pause(ids)
                case .resume: try await downloads.resume(ids)
                case .remove: try await downloads.remove(ids)
                }
            }
            return try await DownloadsDocument(of: library)
        }
        if arguments.has(.json) { return try await console.write(document.jsonLine()) }
        try await print(document, console: console)
    }

    /// Nil if no option changes the policy.
    private func policyChange(from arguments: Arguments) throws -> ((DownloadPolicy) -> DownloadPolicy)? {
        guard Self.policyOptions.contains(where: arguments.has) else { return nil }
        let downloadsQueued = try arguments.value(Self.queued, as: .flag)
        let deletesPlayed = try arguments.value(Self.deletePlayed, as: .flag)
        let liftsQuota = arguments.text(Self.quota)?.lowercased() == "none"
        let quota =
            liftsQuota ? nil : try arguments.value(Self.quota, wanted: "a size such as 500MB, or none", ByteCount.read)
        return { old in
            DownloadPolicy(
                downloadsQueued: downloadsQueued ?? old.downloadsQueued,
                deletesPlayed: deletesPlayed ?? old.deletesPlayed,
                maximumBytes: liftsQuota ? nil : quota ?? old.maximumBytes)
        }
    }

    private func print(_ document: DownloadsDocument, console: Console) throws {
        let sizes = document.downloads.map { ByteCount.text($0.receivedBytes, of: $0.totalBytes) }
        let sizeWidth = sizes.map(\.count).max() ?? 0
        for (entry, size) in zip(document.downloads, sizes) {
            let columns = [
                entry.episodeID.shortText, entry.state.rawValue.padded(to: "finished".count),
                size.rightAligned(to: sizeWidth),
                entry.episodeTitle.orUntitled + (entry.error.map { " (\($0))" } ?? ""),
            ]
            try await console.print(
                columns.joined(separator: "  ").withoutControlCharacters.truncated(to: console.width))
        }
        if document.downloads.isEmpty { console.note("There are no downloads.") }
        var rules: [String] = []
        if document.policy.downloadsQueued { rules.append("downloads what is queued") }
        if document.policy.deletesPlayed { rules.append("deletes what is played") }
        if let quota = document.policy.maximumBytes { rules.append("keeps at most \(ByteCount.text(quota))") }
        if !rules.isEmpty { try await console.print("Policy: " + rules.joined(separator: ", ")) }
    }
}
