import EpisodeIndex
import EpisodeKit
import EpisodeService

struct SettingsCommand: Command {
    private static let order = Option(
        "--order", "ORDER", help: "What '--order show' means for the show: newest, oldest or show.")
    private static let queueNew = Option("--queue-new", "yes|no", help: "Whether new episodes go to Up Next.")
    private static let paused = Option("--paused", "yes|no", help: "Whether a refresh of all feeds skips the show.")
    private static let download = Option(
        "--download", "N", help: "Have 'episodes download' keep the N newest episodes. 0 turns that off.")
    private static let transcripts = Option("--transcripts", "yes|no", help: "Whether a refresh fetches transcripts.")
    private static let addFolder = Option(
        "--folder", "FOLDER", help: "Put the show in a folder, such as News/Local. May be repeated.")
    private static let removeFolder = Option(
        "--leave-folder", "FOLDER", help: "Take the show out of a folder. May be repeated.")
    private static let changes = [order, queueNew, paused, download, transcripts, addFolder, removeFolder]

    let name = "settings"
    let operands = "FEED..."
    let summary = "Print or change shows' settings and folders."
    let options = changes + [.json]

    func run(_ arguments: Arguments, console: Console) async throws {
        let names = try arguments.requireOperands("name a feed by its ID, its address or its title")
        let order = try arguments.choice(Self.order, among: [ListOrder.newest, .oldest, .show])?.episodeOrder
        let queuesNew = try arguments.yesOrNo(Self.queueNew)
        let isPaused = try arguments.yesOrNo(Self.paused)
        let downloadCount = try arguments.number(Self.download)
        let fetchesTranscripts = try arguments.yesOrNo(Self.transcripts)
        let changesAnything = Self.changes.contains(where: arguments.has)

        let index = try Index(arguments, console: console)
        let subscriptions = try await index.withLibrary(to: changesAnything ? .write : .read) { library in
            let added = try await library.folders(named: arguments.all(Self.addFolder), mustExist: false)
            let removed = try await library.folders(named: arguments.all(Self.removeFolder), mustExist: true)
            for feed in try await library.subscriptions(named: names) where changesAnything {
                try await library.updateSettings(of: feed.id) { settings in
                    settings.order = order ?? settings.order
                    settings.queuesNewEpisodes = queuesNew ?? settings.queuesNewEpisodes
                    settings.isRefreshPaused = isPaused ?? settings.isRefreshPaused
                    settings.downloadCount = downloadCount ?? settings.downloadCount
                    settings.fetchesTranscripts = fetchesTranscripts ?? settings.fetchesTranscripts
                    let kept = settings.folders.filter { folder in
                        !removed.contains { folder.path.starts(with: $0.path) }
                    }
                    settings.folders = kept.union(added)
                }
            }
            return try await library.subscriptions(named: names)
        }
        if arguments.has(.json) { return try console.write(FeedsDocument(subscriptions).jsonLine()) }
        for subscription in subscriptions { try console.print(Self.summary(of: subscription).withoutControlCharacters) }
    }

    private static func summary(of subscription: FeedSubscription) -> String {
        let settings = subscription.settings
        var facts = ["order \(settings.order.name)"]
        if settings.queuesNewEpisodes { facts.append("queues new episodes") }
        if settings.isRefreshPaused { facts.append("paused") }
        if settings.downloadCount > 0 { facts.append("downloads the newest \(settings.downloadCount)") }
        if settings.fetchesTranscripts { facts.append("fetches transcripts") }
        facts += settings.folders.sorted().map { "in \($0)" }
        return "\(subscription.title.orUntitled): \(facts.joined(separator: ", "))"
    }
}
