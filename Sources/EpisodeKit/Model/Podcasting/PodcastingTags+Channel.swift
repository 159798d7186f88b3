import Foundation

extension PodcastingTags {
    /// Whether another host may import the feed.
    public struct Lock: Sendable, Hashable, Codable {
        /// True when importing is not allowed.
        public var isLocked: Bool
        /// The e-mail address that can confirm a move.
        public var owner: String?

        /// Makes a lock.
        public init(isLocked: Bool) { self.isLocked = isLocked }
    }

    /// A request to one directory, or to all.
    public struct Block: Sendable, Hashable, Codable {
        /// True when the feed must not be listed.
        public var isBlocked: Bool
        /// The directory's slug; nil means every directory.
        public var service: String?

        /// Makes a request to all directories.
        public init(isBlocked: Bool) { self.isBlocked = isBlocked }
    }

    /// Free-form text for a stated purpose.
    public struct TextRecord: Sendable, Hashable, Codable {
        /// The record's text.
        public var text: String
        /// What it is for, such as `verify`.
        public var purpose: String?

        /// Makes a record.
        public init(text: String) { self.text = text }
    }

    /// A pointer to another feed, or to one of its items.
    public struct RemoteItem: Sendable, Hashable, Codable {
        /// The feed's `podcast:guid`.
        public var feedGUID: String?
        /// The feed's address.
        public var feedURL: URL?
        /// The item's guid.
        public var itemGUID: String?
        /// What the feed holds.
        public var medium: Medium?
        /// A title to show before the feed is fetched.
        public var title: String?

        /// Makes an empty pointer.
        public init() {}
    }

    /// When new episodes come.
    public struct UpdateFrequency: Sendable, Hashable, Codable {
        /// The schedule in words.
        public var label: String?
        /// Whether no more episodes will come.
        public var isFinished: Bool = false
        /// When the rule begins.
        public var startsAt: Date?
        /// The rule, as in RFC 5545.
        public var recurrenceRule: String?

        /// Makes an empty schedule.
        public init() {}
    }

    /// What a feed holds.
    public struct Medium: RawRepresentable, Sendable, Hashable, Codable {
        /// The tag's text in lower case, but for the final `L` of a list.
        public var rawValue: String
        /// Makes a medium from its name.
        public init(rawValue: String) { self.rawValue = rawValue }

        /// Spoken episodes.
        public static let podcast = Medium(rawValue: "podcast")
        /// The tracks of an album.
        public static let music = Medium(rawValue: "music")
        /// Episodes to watch.
        public static let video = Medium(rawValue: "video")
        /// Films.
        public static let film = Medium(rawValue: "film")
        /// The chapters of a book.
        public static let audiobook = Medium(rawValue: "audiobook")
        /// Written issues.
        public static let newsletter = Medium(rawValue: "newsletter")
        /// Written posts.
        public static let blog = Medium(rawValue: "blog")
        /// Links to a publisher's feeds.
        public static let publisher = Medium(rawValue: "publisher")
        /// Lessons.
        public static let course = Medium(rawValue: "course")
        /// A list of remote items of several media.
        public static let mixed = Medium(rawValue: "mixed")

        /// The medium of a playlist of this medium, such as `musicL`.
        public var list: Medium { isList ? self : Medium(rawValue: rawValue + "L") }
        /// Whether the feed is a list of remote items.
        public var isList: Bool { rawValue.hasSuffix("L") || self == .mixed }
    }
}
