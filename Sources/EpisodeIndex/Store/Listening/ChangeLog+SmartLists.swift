extension ChangeLog {
    /// Sorted by name.
    func smartLists() throws -> [SmartList] {
        try entries(.smartLists, of: .library).compactMap { entry in
            EpisodeQuery(storedJSON: String(sqlValue: entry.value)).map { SmartList(name: entry.key, query: $0) }
        }
    }

    func save(_ list: SmartList) throws {
        try LibraryError.checkName(list.name, of: "a smart list")
        guard let json = try? list.query.storedJSON() else {
            throw LibraryError(.invalidArgument, "the query has a number that is not finite")
        }
        try set(KeyedFields.smartLists[list.name], to: json, for: .library)
    }

    func removeSmartList(named name: String) throws { try clear(KeyedFields.smartLists[name], for: .library) }
}
