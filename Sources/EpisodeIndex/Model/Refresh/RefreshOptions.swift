/// How feeds are fetched in one call.
public struct RefreshOptions: Sendable, Hashable {
    /// How many pages of a paged feed are read. With more than one, a feed is read even if its first page is unchanged.
    public var maximumPages: Int
    /// Whether feeds are read even if they seem unchanged, are gone, or have asked for a pause.
    public var isForced: Bool
    /// When subscribing to several feeds or to an OPML list: whether one that is down is subscribed to all the same.
    /// It has no episodes until a refresh reaches it. A feed whose server says that it is gone for good is not kept.
    public var keepsFailedFeeds = false

    /// Makes options.
    public init(maximumPages: Int = 1, isForced: Bool = false) {
        self.maximumPages = maximumPages
        self.isForced = isForced
    }
}
