import EpisodeKit

// A feed's own values in a row of `feeds`. Its episodes have rows of their own.
extension PodcastFeed: StoredWithDetails {
    static let storedProperties: [StoredProperty<PodcastFeed>] = [
        .init("format", \.format),
        .init("description", \.description),
        .init("summary", \.iTunesSummary),
        .init("subtitle", \.subtitle),
        .init("author", \.author),
        .init("owner", \.owner),
        .init("guid", \.guid),
        .init("link", \.link),
        .init("self", \.selfURL),
        .init("nextPage", \.nextPageURL),
        .init("nextPageToken", \.nextPageToken),
        .init("newFeed", \.newFeedURL),
        .init("language", \.language),
        .init("copyright", \.copyright),
        .init("iTunesCategories", \.iTunesCategories),
        .init("categories", \.categories),
        .init("keywords", \.keywords),
        .init("explicit", \.isExplicit),
        .init("type", \.showType),
        .init("blocked", \.isBlocked),
        .init("finished", \.isFinished),
        .init("published", \.publishedAt),
        .init("updated", \.updatedAt),
        .init("channel", \.channel),
        .init("media", \.media),
        .init("podcasting", \.podcasting),
        .init("liveItems", \.liveItems),
        .init("unknown", \.unknownElements),
    ]

    init(_ row: SQLRow) throws {
        self.init(id: try row.required("id") as FeedID, title: row["title"] ?? "", iTunesImageURL: row["image"])
        applyDetails(json: row["details"])
    }

    /// `podcast:guid` is a UUID, which publishers write in either letter case.
    var portableGUID: String? { podcasting.guid?.lowercased() }

    func storedColumns() throws -> SQLColumns {
        [
            "title": title,
            "image": iTunesImageURL,
            "podcast_guid": portableGUID,
            "details": try detailsJSON(beyond: PodcastFeed(id: id, title: title)),
        ]
    }
}
