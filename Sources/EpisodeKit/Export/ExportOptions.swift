/// What an export has beyond the list itself.
public struct ExportOptions: Sendable, Hashable {
    /// The name of an RSS channel, an OPML list or an M3U playlist. Without one, RSS of one feed has that feed's.
    public var title: String?
    /// Whether JSON gives each feed and row its `notes`, ready for display: `text`, safe `html` and `chapters`.
    public var includesDisplayNotes: Bool
    /// Whether M3U names an episode's downloaded file, if it has one, in place of its address.
    public var prefersDownloads: Bool

    /// The defaults add nothing.
    public init(title: String? = nil, includesDisplayNotes: Bool = false, prefersDownloads: Bool = false) {
        self.title = title
        self.includesDisplayNotes = includesDisplayNotes
        self.prefersDownloads = prefersDownloads
    }
}
