import Foundation

extension PodcastingTags {
    /// Someone who takes part.
    public struct Person: Sendable, Hashable, Codable {
        /// The full name or alias.
        public var name: String
        /// The role in the Podcast Taxonomy, in lower case.
        public var role: String = "host"
        /// The group in the Podcast Taxonomy, in lower case.
        public var group: String = "cast"
        /// A picture of the person.
        public var imageURL: URL?
        /// A page about the person.
        public var link: URL?

        /// Makes a host.
        public init(name: String) { self.name = name }
    }

    /// A place.
    public struct Location: Sendable, Hashable, Codable {
        /// The name to show.
        public var name: String
        /// `subject` for what the content is about, `creator` for where it was made.
        public var relation: String = "subject"
        /// The coordinates as a `geo:` URI.
        public var geo: String?
        /// The OpenStreetMap object, such as `R113314`.
        public var openStreetMapID: String?
        /// The two-letter country code.
        public var country: String?

        /// Makes a place that the content is about.
        public init(name: String) { self.name = name }
    }

    /// A page with a label.
    public struct Link: Sendable, Hashable, Codable {
        /// Where the page is.
        public var url: URL
        /// The label.
        public var title: String?

        /// Makes a link.
        public init(url: URL) { self.url = url }
    }

    /// The terms on which content is offered.
    public struct License: Sendable, Hashable, Codable {
        /// A well-known identifier such as `cc-by-4.0`, or a custom name.
        public var identifier: String
        /// The full text.
        public var url: URL?

        /// Makes a licence.
        public init(identifier: String) { self.identifier = identifier }
    }

    /// The root post of a comment thread.
    public struct SocialInteraction: Sendable, Hashable, Codable {
        /// Such as `activitypub`; `disabled` turns comments off.
        public var protocolName: String
        /// The root post.
        public var uri: String?
        /// The account that made the post.
        public var accountID: String?
        /// That account's page.
        public var accountURL: URL?
        /// Lower numbers come first.
        public var priority: Int?

        /// Makes a thread.
        public init(protocolName: String) { self.protocolName = protocolName }
    }

    /// A chat room.
    public struct Chat: Sendable, Hashable, Codable {
        /// The server's host name.
        public var server: String
        /// Such as `irc` or `matrix`.
        public var protocolName: String?
        /// The podcaster's account.
        public var accountID: String?
        /// The room's name.
        public var space: String?

        /// Makes a room.
        public init(server: String) { self.server = server }
    }
}
