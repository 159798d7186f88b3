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
    /// Rows that both lists have, and that are no longer equal.
    public var updatedRows: [EpisodeID] = []
    /// Whether sections or rows that both lists have are in another order, or in another section.
    public var hasMoves = false

    /// Whether the lists look the same.
    public var isEmpty: Bool {
        let hasSameSections = insertedSections.isEmpty && removedSections.isEmpty && updatedSections.isEmpty
        let hasSameRows = insertedRows.isEmpty && removedRows.isEmpty && updatedRows.isEmpty
        return hasSameSections && hasSameRows && !hasMoves
    }
}

extension EpisodeList {
    /// What has changed since an earlier list. The time is linear in the number of rows.
    public func changes(from old: EpisodeList) -> ListChanges {
        var changes = ListChanges()
        changes.addSectionChanges(from: old, to: self)
        for section in sections { changes.addRowChanges(in: section, from: old) }
        let oldRowIDs = old.sections.flatMap { $0.rows.map(\.id) }
        changes.removedRows = oldRowIDs.filter { indexPath(for: $0) == nil }
        return changes
    }
}

// Nothing has moved as long as the old indexes of what both lists have keep rising in the new order.
extension ListChanges {
    fileprivate mutating func addSectionChanges(from old: EpisodeList, to new: EpisodeList) {
        sectionIDs = new.sections.map(\.id)
        let newIDs = Set(sectionIDs)
        removedSections = old.sections.map(\.id).filter { !newIDs.contains($0) }

        let oldIndexes = old.sectionIndexesByID
        var previousOldIndex = -1
        for section in new.sections {
            guard let oldIndex = oldIndexes[section.id] else {
                insertedSections.append(section.id)
                continue
            }
            let oldSection = old.sections[oldIndex]
            if oldSection.title != section.title || oldSection.sharedFeed != section.sharedFeed {
                updatedSections.append(section.id)
            }
            if oldIndex < previousOldIndex { hasMoves = true }
            previousOldIndex = oldIndex
        }
    }

    fileprivate mutating func addRowChanges(in section: EpisodeList.Section, from old: EpisodeList) {
        rowIDs[section.id] = section.rows.map(\.id)

        var previousOldIndex = -1
        for row in section.rows {
            guard let oldPath = old.indexPath(for: row.id) else {
                insertedRows.append(row.id)
                continue
            }
            let oldSection = old.sections[oldPath[0]]
            let oldIndex = oldPath[1]
            if row != oldSection.rows[oldIndex] { updatedRows.append(row.id) }
            if oldSection.id != section.id || oldIndex < previousOldIndex { hasMoves = true }
            previousOldIndex = oldIndex
        }
    }
}
