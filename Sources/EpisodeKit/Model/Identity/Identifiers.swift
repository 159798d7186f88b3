import Foundation

/// Identifies a feed. It is a short hash, so it reveals nothing of a private feed's address.
public struct FeedID: RawRepresentable, LosslessStringConvertible, Sendable, Hashable, Codable {
    /// The ID as text.
    public let rawValue: String

    /// Restores an ID from its text.
    public init(rawValue: String) { self.rawValue = rawValue }
    /// Restores an ID from its text.
    public init(_ text: String) { rawValue = text }
    /// The ID as text.
    public var description: String { rawValue }

    init(hash: UInt64) { rawValue = StableHash.text(for: hash) }

    /// The ID of the feed at this web address.
    package init(address: URL) { self.init(hash: StableHash.of("address", address.absoluteString)) }

    /// Another ID, for the `attempt`th feed that would have had this one.
    package func variant(_ attempt: Int) -> FeedID { FeedID(hash: StableHash.of(rawValue, String(attempt))) }
}

/// Identifies an episode among all feeds. It is a short hash, so it reveals nothing of a private feed's addresses.
public struct EpisodeID: RawRepresentable, LosslessStringConvertible, Sendable, Hashable, Codable {
    /// The ID as text.
    public let rawValue: String

    /// Restores an ID from its text.
    public init(rawValue: String) { self.rawValue = rawValue }
    /// Restores an ID from its text.
    public init(_ text: String) { rawValue = text }
    /// The ID as text.
    public var description: String { rawValue }

    init(hash: UInt64) { rawValue = StableHash.text(for: hash) }

    package static var unassigned: EpisodeID { EpisodeID("") }

    /// Another ID, for the `attempt`th episode that would have had this one.
    package func variant(_ attempt: Int) -> EpisodeID { EpisodeID(hash: StableHash.of(rawValue, String(attempt))) }
}
