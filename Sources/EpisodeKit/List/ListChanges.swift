/// What turns one list into another, by ID.
///
/// For a diffable data source, fill a snapshot from ``sectionIDs`` and ``rowIDs``, and reconfigure ``updatedRows``.
public struct ListChanges: Sendable, Hashable {
    /// The new list's sections in order.
    public var sectionIDs: [EpisodeList.Section.ID] = []
    /// The new list's rows in order, for each section.
    public var rowIDs: [EpisodeList.Section.ID: [EpisodeID]] = [:]
    /// Sections that only the new list has.
    public var insertedSections: [EpisodeList.Section.ID] = []
    /// Sections that only the old list has.
    public var removedSections: [EpisodeList.Section.ID] = []
    /// Sections whose title or feed has changed.
    public var updatedSections: [EpisodeList.Section.ID] = []
    /// Rows that only the new list has.
    public var insertedRows: [EpisodeID] = []
    /// Rows that only the old list has.
    public var removedRows: [EpisodeID] = []
    /// Rows whose episode or state has changed, or their feed's title or artwork.
    public var updatedRows: [EpisodeID] = []
    /// Whether sections or rows that both lists have stand in another order, or in another section.
    public var hasMoves = false

    /// Whether the lists look the same.
    public var isEmpty: Bool {
        !hasMoves && (insertedSections + removedSections + updatedSections).isEmpty
            && (insertedRows + removedRows + updatedRows).isEmpty
    }
}

extension EpisodeList {
    /// What has changed since an earlier list. The time grows in line with the number of rows.
    public func changes(from old: EpisodeList) -> ListChanges {
        var changes = ListChanges()
        let oldPlaces = Dictionary(uniqueKeysWithValues: zip(old.sections.map(\.id), 0...))
        var lastKeptSection = -1
        for section in sections {
            changes.sectionIDs.append(section.id)
            changes.rowIDs[section.id] = section.rows.map(\.id)
            if let place = oldPlaces[section.id] {
                let before = old.sections[place]
                if before.title != section.title || before.sharedFeed != section.sharedFeed {
                    changes.updatedSections.append(section.id)
                }
                if place < lastKeptSection { changes.hasMoves = true }
                lastKeptSection = place
            } else {
                changes.insertedSections.append(section.id)
            }
            var lastKeptRow = -1
            for row in section.rows {
                guard let path = old.indexPath(for: row.id) else {
                    changes.insertedRows.append(row.id)
                    continue
                }
                if !row.looksLike(old.sections[path[0]].rows[path[1]]) { changes.updatedRows.append(row.id) }
                if path[0] != oldPlaces[section.id] || path[1] < lastKeptRow { changes.hasMoves = true }
                lastKeptRow = path[1]
            }
        }
        changes.removedSections = old.sections.map(\.id).filter { changes.rowIDs[$0] == nil }
        changes.removedRows = old.sections.flatMap { $0.rows.map(\.id) }.filter { indexPath(for: $0) == nil }
        return changes
    }
}

extension EpisodeList.Row {
    /// A feed's build date changes at every refresh, which must not redraw all its rows.
    fileprivate func looksLike(_ other: Self) -> Bool {
        episode == other.episode && state == other.state && isWithdrawn == other.isWithdrawn && snippet == other.snippet
            && artworkURL == other.artworkURL && sharedFeed.feed.title == other.sharedFeed.feed.title
    }
}
