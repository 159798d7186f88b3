/// How far the upgrade of a file from an earlier release has come.
public struct MigrationProgress: Sendable, Hashable {
    /// Is called now and then during an upgrade, for one report at a time, and not on the main thread.
    public typealias Handler = @Sendable (MigrationProgress) -> Void

    /// How many episodes have been converted.
    public var completedCount: Int
    /// How many episodes there are.
    public var totalCount: Int

    /// Progress of your own, as for a preview or a test.
    public init(completedCount: Int, totalCount: Int) {
        self.completedCount = completedCount
        self.totalCount = totalCount
    }
}
