/// A library's saved queries.
public struct SmartLists: Sendable {
    let database: Database

    /// Stores a list, in place of any with its name.
    /// - Throws: ``LibraryError/Code/invalidArgument`` if the name is empty, or a number in the query is not finite.
    public func save(_ list: SmartList) async throws {
        try await database.write { try $0.log.save(list) }
    }

    /// Removing a list that does not exist is harmless.
    public func remove(named name: String) async throws {
        try await database.write { try $0.log.removeSmartList(named: name) }
    }

    /// Sorted by name.
    public func all() async throws -> [SmartList] { try await database.read { try $0.log.smartLists() } }

    /// ``all()`` now, and whenever they have changed.
    public func observe() -> LibraryObservation<[SmartList]> {
        database.observe([KeyedFields.smartLists.topic]) { try $0.log.smartLists() }
    }

}

extension PodcastLibrary {
    /// The queries that the listener has saved.
    public var smartLists: SmartLists { SmartLists(database: database) }
}
