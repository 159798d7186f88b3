import EpisodeIndex
import EpisodeKit
import EpisodeService

/// The options that narrow a list.
enum Filters {
    private static let feed = Option(
        "--feed", "FEED", help: "Only this feed, by ID, address or title. May be repeated.")
    private static let folder = Option("--folder", "FOLDER", help: "Only the feeds in this folder.")
    private static let id = Option("--id", "ID", help: "Only this episode. May be repeated.")
    private static let inbox = Option(
        "--inbox", help: "What refreshes have brought, and is not played, queued or dismissed.")
    private static let queue = Option("--queue", help: "Up Next, in its order.")
    private static let queueName = Option("--queue-name", "NAME", help: "Another queue, in its order.")
    private static let history = Option("--history", help: "What has been heard, the latest first.")
    private static let downloaded = Option("--downloaded", help: "What has been downloaded, newest first.")
    private static let smartList = Option("--list", "NAME", help: "A list that 'lists save' has saved.")
    private static let bookmarked = Option("--bookmarked", help: "Only episodes with a bookmark.")
    private static let played = Option("--played", help: "Only played episodes.")
    private static let unplayed = Option("--unplayed", help: "Only unplayed episodes.")
    private static let starred = Option("--starred", help: "Only starred episodes.")
    private static let inProgress = Option("--in-progress", help: "Only episodes that are begun and not played.")
    private static let withdrawn = Option("--withdrawn", help: "Only episodes that have left their feed.")
    private static let notWithdrawn = Option("--not-withdrawn", help: "Only episodes that are still in their feed.")
    private static let since = Option(
        "--since", "DATE", help: "Only episodes from this date on, such as 2024-03-04 (UTC).")
    private static let before = Option("--before", "DATE", help: "Only episodes from before this date.")
    private static let minimumDuration = Option(
        "--min-duration", "TIME", help: "Only episodes at least this long, such as 1200, 20:00 or 20m.")
    private static let maximumDuration = Option("--max-duration", "TIME", help: "Only episodes at most this long.")
    private static let season = Option("--season", "N", help: "Only this season.")
    private static let type = Option("--type", "TYPE", help: "Only full, trailer or bonus episodes.")

    /// These ask about subscriptions or the listener, of which files know nothing.
    static let needingIndex = [
        feed, folder, id, inbox, queue, queueName, history, downloaded, smartList, bookmarked, played, unplayed,
        starred,
        inProgress, withdrawn, notWithdrawn,
    ]
    static let options = needingIndex + [since, before, minimumDuration, maximumDuration, season, type]

    /// A selection with these filters, and with no order or limit yet.
    static func selection(from arguments: Arguments) throws -> EpisodeSelection {
        var query = EpisodeQuery()
        query.isPlayed = try arguments.either(played, or: unplayed)
        query.isWithdrawn = try arguments.either(withdrawn, or: notWithdrawn)
        if arguments.has(starred) { query.isStarred = true }
        if arguments.has(inProgress) { query.isInProgress = true }
        if arguments.has(bookmarked) { query.isBookmarked = true }
        if arguments.has(inbox) { query.isInInbox = true }
        if arguments.has(history) { query.isInHistory = true }
        if arguments.has(downloaded) { query.isDownloaded = true }
        query.queueName = arguments.text(queueName) ?? (arguments.has(queue) ? EpisodeQueue.upNextName : nil)
        query.publishedSince = try arguments.date(since)
        query.publishedBefore = try arguments.date(before)
        query.minimumDuration = try arguments.duration(minimumDuration)
        query.maximumDuration = try arguments.duration(maximumDuration)
        query.season = try arguments.number(season)
        query.episodeType = try arguments.choice(type, among: [EpisodeType.full, .trailer, .bonus])

        var selection = EpisodeSelection()
        selection.query = query
        selection.feedNames = arguments.all(feed)
        selection.idPrefixes = arguments.all(id)
        selection.folderName = arguments.text(folder)
        selection.smartListName = arguments.text(smartList)
        return selection
    }
}
