import EpisodeHTTP
import Foundation

extension ImportedFile {
    /// Only what has been set becomes a change, so that an import never takes a mark away.
    init(format: ImportReport.Format, feeds: [ForeignFeed]) {
        self.init(format: format)
        for feed in feeds {
            let title = feed.title?.isEmpty == false ? feed.title : nil
            guard let location = FeedLocation(portableAddress: feed.address, allowingFiles: false) else {
                skipped.append(.init(title: title, reason: "its address is not a valid http or https address"))
                continue
            }
            let key = PortableKey(feedAddress: location.url.absoluteString)
            if feed.isSubscribed {
                subscriptions.append(
                    Subscription(
                        key: key, title: title, credentials: feed.credentials ?? location.access?.knownCredentials))
                add(.isSubscribed, .flag(true), of: key, at: feed.subscribedAt)
                changes[changes.count - 1].feedTitle = title
            }
            for folder in feed.folders where !folder.path.isEmpty {
                add(KeyedFields.folders[folder.storedKey], .flag(true), of: key, at: nil)
            }
            for setting in StoredSetting.all where setting.value(feed.settings) != setting.value(FeedSettings()) {
                add(setting.field, setting.type.portable(setting.value(feed.settings)), of: key, at: nil)
            }
            for episode in feed.episodes { add(episode, of: key.naming(episode.key)) }
        }
    }

    private mutating func add(_ episode: ForeignEpisode, of key: PortableKey) {
        let heardAt = [episode.heardAt, episode.finishedAt].compactMap { $0 }.max()
        let playedAt = episode.finishedAt ?? heardAt
        if episode.isPlayed { add(.isPlayed, .flag(true), of: key, at: playedAt) }
        if episode.position > 0 { add(.position, .number(episode.position), of: key, at: heardAt) }
        if episode.isStarred { add(.isStarred, .flag(true), of: key, at: episode.starredAt) }
        if episode.isDismissed, !episode.isPlayed { add(.isDismissed, .flag(true), of: key, at: heardAt) }
        if let heardAt, episode.isPlayed || episode.position > 0 {
            add(.lastHeardAt, .init(heardAt), of: key, at: heardAt)
        }
        if let playedAt, episode.isPlayed { add(.finishedAt, .init(playedAt), of: key, at: playedAt) }
        for (name, position) in episode.queues {
            // One that is queued to be heard again must not count as played since.
            let time = episode.isPlayed ? playedAt : nil
            add(KeyedFields.queues[name], .number(Double(position)), of: key, at: time)
        }
    }

    private mutating func add(_ field: ListenerField, _ value: LibraryChange.Value, of key: PortableKey, at time: Date?)
    {
        changes.append(LibraryChange(field, value, of: key, at: time, device: format.rawValue))
    }
}
