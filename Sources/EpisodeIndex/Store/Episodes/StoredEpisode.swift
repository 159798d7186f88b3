import EpisodeBase
import EpisodeKit
import Foundation

/// An episode in the form in which it is stored: columns for what lists show and queries read, and JSON for the rest.
///
/// Making one is the slow part of storing, so it is done before the transaction begins.
struct StoredEpisode: Sendable {
    /// For the `episodes` table, which is kept narrow because queries scan it.
    let queriedColumns: SQLColumns
    /// For the `contents` table.
    let contents: SQLColumns
    /// For the `notes` table.
    let notes: SQLColumns
    /// Changes when anything that the feed says of the episode does.
    let contentHash: Int64

    init(_ episode: PodcastEpisode) throws {
        guard episode.duration?.isFinite != false, episode.publishedAt?.timeIntervalSince1970.isFinite != false else {
            throw LibraryError.numberNotFinite
        }
        var fromColumns = PodcastEpisode(id: .unassigned, title: "")
        let media = episode.mainEnclosure
        // Most episodes have one enclosure, which the columns already describe.
        if let media {
            fromColumns.enclosures = [Enclosure(address: media.address, length: media.length, type: media.type)]
        }
        let keywordLines = episode.keywordLines
        if keywordLines != nil { fromColumns.keywords = episode.keywords }

        queriedColumns = [
            "published": episode.publishedAt,
            "duration": episode.duration,
            "season": episode.season,
            "number": episode.episodeNumber,
            "type": episode.episodeType,
        ]
        contents = [
            "title": episode.title,
            "guid": episode.guid,
            "is_guid_permalink": episode.isGUIDPermalink,
            "media": media?.address,
            "length": media?.length,
            "media_type": media?.type,
            "duration_text": episode.iTunesDuration,
            "link": episode.linkAddress,
            "image": episode.imageAddress,
            "is_explicit": episode.isExplicit,
            "itunes_title": episode.iTunesTitle,
            "author": episode.author,
            "subtitle": episode.subtitle,
            "keywords": keywordLines,
            "details": try episode.detailsJSON(beyond: fromColumns),
        ]
        notes = [
            "description": episode.description,
            "content_encoded": episode.storedForm(ofNotes: episode.contentEncoded),
            "itunes_summary": episode.storedForm(ofNotes: episode.iTunesSummary),
        ]
        contentHash = Self.hash(of: [queriedColumns, contents, notes])
    }

    /// `NULL`s are left out, so that a new column does not make every episode look changed.
    private static func hash(of tables: [SQLColumns]) -> Int64 {
        var hash = StableHash()
        for table in tables {
            for (name, value) in zip(table.names, table.values) {
                switch value {
                case .null: continue
                case .integer(let number): hash.add(UInt64(bitPattern: number))
                case .real(let number): hash.add(number.bitPattern)
                case .text(let text): hash.add(text)
                }
                hash.add(name)
            }
        }
        return Int64(bitPattern: hash.value)
    }
}

extension PodcastEpisode: StoredWithDetails {
    static let storedProperties: [StoredProperty<PodcastEpisode>] = [
        .init("updated", \.updatedAt),
        .init("blocked", \.isBlocked),
        .init("enclosures", \.enclosures),
        .init("keywords", \.keywords),
        .init("categories", \.categories),
        .init("chapters", \.chapters),
        .init("media", \.media),
        .init("item", \.details),
        .init("podcasting", \.podcasting),
        .init("unknown", \.unknownElements),
    ]

    private static let lineFeed = UInt8(ascii: "\n")
    /// In a notes column, this means "the same as `description`", which it mostly is.
    private static let sameAsDescription = SQLValue.integer(1)

    /// Reads a row of `episodes` joined with `contents`. The notes are not loaded.
    /// - Parameter includesDetails: False leaves out the keywords, and all that has no column.
    init(_ row: SQLRow, includesDetails: Bool = true) throws {
        self.init(
            id: try row.required("id") as EpisodeID, title: row["title"] ?? "", guid: row["guid"],
            publishedAt: row["published"])
        runningTime = RunningTime(seconds: row["duration"], text: row["duration_text"])
        season = row["season"]
        episodeNumber = row["number"]
        episodeType = row["type"]
        isGUIDPermalink = row["is_guid_permalink"]
        linkAddress = row["link"]
        imageAddress = row["image"]
        isExplicit = row["is_explicit"]
        iTunesTitle = row["itunes_title"]
        author = row["author"]
        subtitle = row["subtitle"]
        let media = (row["media"] as LazyURL?).map {
            Enclosure(address: $0, length: row["length"], type: row["media_type"])
        }
        if let media { enclosures = [media] }
        guard includesDetails else { return }
        keywords =
            (row["keywords"] as String?)?.utf8.split(separator: Self.lineFeed).map { String(Substring($0)) } ?? []
        applyDetails(json: row["details"])
        if let media { restoreMainEnclosure(media) }
    }

    /// Reads the columns of `notes`.
    mutating func loadNotes(from row: SQLRow) {
        description = row["description"]
        contentEncoded = notes(fromStored: row["content_encoded"])
        iTunesSummary = notes(fromStored: row["itunes_summary"])
    }

    /// One keyword on each line; nil if there are none, or they cannot be stored so. A third of real episodes have
    /// keywords, which as JSON took a fifth of the time of listing them.
    fileprivate var keywordLines: String? {
        let fit = keywords.allSatisfy { !$0.isEmpty && !$0.utf8.contains(Self.lineFeed) }
        return fit && !keywords.isEmpty ? keywords.joined(separator: "\n") : nil
    }

    fileprivate func storedForm(ofNotes notes: String?) -> SQLValue {
        // Bytes are compared, since `==` takes differently composed accents for equal.
        guard let notes, let description, notes.hasSameBytes(as: description) else { return notes.sqlValue }
        return Self.sameAsDescription
    }

    private func notes(fromStored value: SQLValue?) -> String? {
        value == Self.sameAsDescription ? description : value.flatMap(String.init(sqlValue:))
    }
}

extension LazyURL: SQLConvertible {
    var sqlValue: SQLValue { .text(absoluteString) }

    init?(sqlValue: SQLValue) {
        guard let text = String(sqlValue: sqlValue) else { return nil }
        self.init(string: text)
    }
}
