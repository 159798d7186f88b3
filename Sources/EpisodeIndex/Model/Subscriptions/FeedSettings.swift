import EpisodeKit

/// What a listener has chosen for one show.
public struct FeedSettings: Sendable, Hashable {
    /// What `EpisodeOrder.show` means for this show: `.newestFirst`, `.oldestFirst`, or `.show` for what the feed asks.
    public var order = EpisodeOrder.show
    /// Whether new episodes go to the end of Up Next, and not into the inbox.
    public var queuesNewEpisodes = false
    /// Whether the feed is skipped when all are refreshed. It is still fetched when it is named, or the refresh is forced.
    public var isRefreshPaused = false
    /// How many of the newest episodes ``Downloads/run()`` keeps on disk. The default, 0, downloads none.
    public var downloadCount = 0
    /// Whether a refresh also fetches the transcripts that the library lacks, at most 20 each time and newest first.
    public var fetchesTranscripts = false
    /// The folders that the show is in.
    public var folders: Set<FeedFolder> = []

    /// The settings of a show that has just been subscribed to.
    public init() {}
}

extension ListenerField {
    static let order = ListenerField(rawValue: "order")
    static let queuesNewEpisodes = ListenerField(rawValue: "queuesNewEpisodes")
    static let isRefreshPaused = ListenerField(rawValue: "isRefreshPaused")
    static let downloadCount = ListenerField(rawValue: "downloadCount")
    static let fetchesTranscripts = ListenerField(rawValue: "fetchesTranscripts")
}

extension FeedSettings {
    static let orderTopic = Topic.field(.order)
    static let topics = [
        orderTopic, .field(.queuesNewEpisodes), .field(.isRefreshPaused), .field(.downloadCount),
        .field(.fetchesTranscripts), KeyedFields.folders.topic,
    ]
}

// The settings have no columns, and are read from the log.
extension FeedTable {
    func settings(of feed: RowKey) throws -> FeedSettings {
        var settings = FeedSettings()
        for change in try ChangeLog(db: db).changes(of: .feed(feed)) where change.value != .null {
            switch change.field {
            case .order: settings.order = String(sqlValue: change.value).map(EpisodeOrder.init(name:)) ?? .show
            case .queuesNewEpisodes: settings.queuesNewEpisodes = change.value == true.sqlValue
            case .isRefreshPaused: settings.isRefreshPaused = change.value == true.sqlValue
            case .downloadCount: settings.downloadCount = Int(sqlValue: change.value) ?? 0
            case .fetchesTranscripts: settings.fetchesTranscripts = change.value == true.sqlValue
            default:
                if let key = KeyedFields.folders.key(of: change.field) {
                    settings.folders.insert(FeedFolder(storedKey: key))
                }
            }
        }
        return settings
    }

    /// Only the settings that `update` changes enter the log.
    func updateSettings(of feed: RowKey, _ update: (inout FeedSettings) -> Void) throws {
        let old = try settings(of: feed)
        var new = old
        update(&new)
        guard [.show, .newestFirst, .oldestFirst].contains(new.order) || new.order == old.order else {
            throw LibraryError(.invalidArgument, "a show's order must be newest first, oldest first or its own")
        }
        guard new.downloadCount >= 0 else {
            throw LibraryError(.invalidArgument, "the number of episodes to download cannot be negative")
        }
        let log = try ChangeLog(db: db)
        func store(_ setting: (FeedSettings) -> some SQLConvertible & Equatable, as field: ListenerField) throws {
            if setting(new) != setting(old) { try log.set(field, to: setting(new), for: .feed(feed)) }
        }
        try store(\.order.name, as: .order)
        try store(\.queuesNewEpisodes, as: .queuesNewEpisodes)
        try store(\.isRefreshPaused, as: .isRefreshPaused)
        try store(\.downloadCount, as: .downloadCount)
        try store(\.fetchesTranscripts, as: .fetchesTranscripts)
        for folder in new.folders.symmetricDifference(old.folders).sorted() where !folder.path.isEmpty {
            let isIn: Bool? = new.folders.contains(folder) ? true : nil
            try log.set(KeyedFields.folders[folder.storedKey], to: isIn, for: .feed(feed))
        }
    }

    /// The feeds for which a setting is true, or a number above zero.
    func keys(using setting: ListenerField) throws -> [RowKey] {
        try db.values("SELECT feed FROM changes WHERE feed IS NOT NULL AND field = \(setting) AND value > 0")
    }

    /// The feeds in a folder and in those inside it.
    func keys(in folder: FeedFolder) throws -> [RowKey] {
        try db.values(
            "SELECT DISTINCT feed FROM changes WHERE \(KeyedFields.folders.hasAny(startingWith: folder.storedKey))")
    }
}

extension PodcastLibrary {
    /// Changes a show's settings, in one transaction. ``FeedSubscription/settings`` has them.
    /// - Throws: ``LibraryError/Code/notFound`` if the library has no such feed, and
    ///   ``LibraryError/Code/invalidArgument`` for an order that is not one of a show, or a negative count.
    public func updateSettings(of id: FeedID, _ update: @escaping @Sendable (inout FeedSettings) -> Void) async throws {
        try await database.write { try $0.feeds.updateSettings(of: $0.feeds.existingRecord(id: id).key, update) }
    }
}
