/// A query that is saved under a name.
public struct SmartList: Sendable, Hashable, Identifiable {
    /// Unique in its library. Names differ by letter case.
    public var name: String
    /// What the list has. Give it to ``PodcastLibrary/episodes(matching:)``.
    public var query: EpisodeQuery

    /// A list that is not stored until it is given to ``SmartLists/save(_:)``.
    public init(name: String, query: EpisodeQuery) {
        self.name = name
        self.query = query
    }

    /// The name.
    public var id: String { name }
}

/// A library's saved queries.
public struct SmartLists: Sendable {
    let database: Database

    /// Stores a list, in place of any with its name.
    /// - Throws: ``LibraryError/Code/invalidArgument`` if the name is empty, or a number in the query is not finite.
    public func save(_ list: SmartList) async throws {
        try LibraryError.checkName(list.name, of: "a smart list")
        guard let json = try? list.query.storedJSON() else {
            throw LibraryError(.invalidArgument, "the query has a number that is not finite")
        }
        try await set(list.name, to: json)
    }

    /// Removing a list that does not exist is harmless.
    public func remove(named name: String) async throws { try await set(name, to: nil) }

    /// Sorted by name.
    public func all() async throws -> [SmartList] { try await database.read(Self.read) }

    /// ``all()`` now, and whenever they have changed.
    public func observe() -> LibraryObservation<[SmartList]> {
        database.observe([KeyedFields.smartLists.topic], Self.read)
    }

    private func set(_ name: String, to json: String?) async throws {
        try await database.write { try ChangeLog(db: $0).set(KeyedFields.smartLists[name], to: json, for: .library) }
    }

    @Sendable private static func read(from db: Connection) throws -> [SmartList] {
        try ChangeLog(db: db).entries(.smartLists, of: .library).compactMap { entry in
            EpisodeQuery(storedJSON: String(sqlValue: entry.value)).map { SmartList(name: entry.key, query: $0) }
        }
    }
}

extension PodcastLibrary {
    /// The queries that the listener has saved.
    public var smartLists: SmartLists { SmartLists(database: database) }
}
