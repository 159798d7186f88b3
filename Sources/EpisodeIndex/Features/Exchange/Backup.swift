import EpisodeBase
import EpisodeHTTP
import EpisodeKit
import Foundation

/// The backup file: every change in the log, by feed and episode. It is a stored format, so no key ever changes.
struct Backup: Codable {
    private struct Header: Decodable {
        let format: LibraryChange.Value?
        let version: LibraryChange.Value?
    }

    private struct Feed: Codable {
        var feed: LibraryChange.FeedJSON
        var user: String?
        var password: String?
        var changes: [LibraryChange.FieldJSON]?
        var episodes: [Episode]?
    }

    private struct Episode: Codable {
        var episode: LibraryChange.EpisodeJSON
        var changes: [LibraryChange.FieldJSON]
    }

    private static let formatName = "episodekit-backup"
    private static let latestVersion = 1

    private var format = formatName
    private var version = latestVersion
    private var createdAt: LibraryChange.DateJSON?
    /// Those of the library itself.
    private var changes: [LibraryChange.FieldJSON]?
    private var feeds: [Feed] = []
}

// MARK: Writing

extension Backup {
    init(of store: Store, includingPasswords: Bool, from credentialStore: (any CredentialStore)?) throws {
        createdAt = LibraryChange.DateJSON(store.now.wholeSecond)
        var feedIndexes: [PortableKey: Int] = [:]
        for record in try store.feeds.records() {
            let key = try store.feeds.portableKey(of: record)
            let credentials = includingPasswords ? try record.location?.credentials(from: credentialStore) : nil
            feedIndexes[key] = feeds.count
            feeds.append(
                Feed(
                    feed: .init(key, title: record.feed.title), user: credentials?.user, password: credentials?.password
                ))
        }
        var episodeIndexes: [PortableKey: Int] = [:]
        var exporter = ChangeExporter(store: store)
        for (_, change) in try exporter.changes() {
            guard change.key.namesFeed else {
                changes.append(change.fieldJSON)
                continue
            }
            let feed = feedIndexes[change.key.feed] ?? feeds.count
            if feed == feeds.count {
                feedIndexes[change.key.feed] = feed
                feeds.append(Feed(feed: .init(change.key, title: nil)))
            }
            guard let key = change.key.episode else {
                feeds[feed].changes.append(change.fieldJSON)
                continue
            }
            if let episode = episodeIndexes[change.key] {
                feeds[feed].episodes?[episode].changes.append(change.fieldJSON)
            } else {
                episodeIndexes[change.key] = feeds[feed].episodes?.count ?? 0
                feeds[feed].episodes.append(Episode(episode: .init(key), changes: [change.fieldJSON]))
            }
        }
    }
}

extension Optional where Wrapped: RangeReplaceableCollection {
    fileprivate mutating func append(_ element: Wrapped.Element) {
        if self == nil { self = Wrapped() }
        self?.append(element)
    }
}

// MARK: Reading

extension Backup {
    init(json: Data) throws {
        do {
            self = try JSONDecoder().decode(Backup.self, from: json)
        } catch {
            // A later version may well have another shape.
            if let header = try? JSONDecoder().decode(Header.self, from: json) {
                guard header.format == .text(Self.formatName) else { throw LibraryError.unknownImport }
                if case .number(let version) = header.version { try Self.check(version: Int(exactly: version) ?? 0) }
                throw LibraryError(.unreadableImport, "the backup is damaged\(Self.place(of: error))")
            }
            guard json.drop(while: { $0 <= 32 || $0 > 127 }).first == UInt8(ascii: "{") else {
                throw LibraryError.unknownImport
            }
            throw LibraryError(.unreadableImport, "the JSON is damaged or cut short")
        }
        guard format == Self.formatName else { throw LibraryError.unknownImport }
        try Self.check(version: version)
    }

    var imported: ImportedFile {
        var file = ImportedFile(format: .backup, changes: (changes ?? []).map { LibraryChange($0, of: PortableKey()) })
        for entry in feeds where entry.feed.key.namesFeed {
            let key = entry.feed.key
            for field in entry.changes ?? [] {
                var change = LibraryChange(field, of: key)
                change.feedTitle = entry.feed.title
                file.changes.append(change)
                guard change.field == ListenerField.isSubscribed.rawValue, change.value == .flag(true) else { continue }
                let credentials = entry.user.map { Credentials(user: $0, password: entry.password ?? "") }
                file.subscriptions.append(.init(key: key, title: entry.feed.title, credentials: credentials))
            }
            for episode in entry.episodes ?? [] {
                file.changes += episode.changes.map { LibraryChange($0, of: key.naming(episode.episode.key)) }
            }
        }
        return file
    }

    private static func check(version: Int) throws {
        guard version <= latestVersion else {
            let reason = "the backup has version \(version), which is newer than this release's \(latestVersion)"
            throw LibraryError(.newerFormat, reason + "; update EpisodeKit")
        }
    }

    /// Such as " at feeds.2.changes". It quotes no value, as that may be a password.
    private static func place(of error: any Error) -> String {
        let path: [any CodingKey] =
            switch error as? DecodingError {
            case .keyNotFound(let key, let context): context.codingPath + [key]
            case .dataCorrupted(let context), .typeMismatch(_, let context), .valueNotFound(_, let context):
                context.codingPath
            default: []
            }
        return path.isEmpty
            ? "" : " at " + path.map { $0.intValue.map(String.init) ?? $0.stringValue }.joined(separator: ".")
    }
}
