import EpisodeKit

/// One page of a query's rows.
public struct EpisodePage: Sendable, Equatable {
    /// The rows. Join pages with `EpisodeList.appending(_:)`.
    public var list: EpisodeList
    /// Where the next page begins; nil after the last.
    public var next: Cursor?

    /// A place in a query's rows. It stays valid when episodes come and go, and costs the same however deep it is.
    public struct Cursor: LosslessStringConvertible, Sendable, Hashable {
        /// The position and key of the last row's feed.
        var feed: [Int]
        /// How many of that feed's rows have been given.
        var rowsOfFeed: Int
        /// The last row's season, number and time key.
        var row: [Int]

        /// The cursor as text, to put in a link.
        public var description: String {
            (feed + [rowsOfFeed] + row).map { String($0, radix: 36) }.joined(separator: "_")
        }
    }
}

extension EpisodePage.Cursor {
    /// Restores a cursor from its text.
    public init?(_ text: String) {
        let numbers = text.split(separator: "_").compactMap { Int($0, radix: 36) }
        guard numbers.count == 6, (0..<Int(Int32.max)).contains(numbers[2]) else { return nil }
        self.init(feed: Array(numbers[0..<2]), rowsOfFeed: numbers[2], row: Array(numbers[3...]))
    }
}
