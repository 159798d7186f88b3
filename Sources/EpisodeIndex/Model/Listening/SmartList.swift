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
