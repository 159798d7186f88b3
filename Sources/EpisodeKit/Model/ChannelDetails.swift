import Foundation

/// The elements of an RSS channel that concern its publication rather than the show.
public struct ChannelDetails: Sendable, Hashable, Codable, Omittable {
    /// The program that wrote the feed.
    public var generator: String?
    /// The editor's e-mail address.
    public var managingEditor: String?
    /// The technical contact's e-mail address.
    public var webMaster: String?
    /// The documentation of the feed's format.
    public var docsURL: URL?
    /// The PICS or Media RSS rating.
    public var rating: String?
    /// For how many minutes the feed may be cached.
    public var timeToLiveMinutes: Int?
    /// Hours (GMT) in which the feed need not be fetched.
    public var skipHours: [Int] = []
    /// Days on which the feed need not be fetched.
    public var skipDays: [String] = []
    /// WebSub hubs that announce changes.
    public var hubURLs: [URL] = []
    /// The `<image>` element.
    public var image: Image?
    /// The `<cloud>` element.
    public var cloud: Cloud?
    /// The `<textInput>` element.
    public var textInput: TextInput?
    var descriptionDeclaration: NotesDeclaration?

    /// Details in which every value is nil or empty.
    public init() {}

    /// A channel's logo.
    public struct Image: Sendable, Hashable, Codable {
        /// Where the image is.
        public var url: URL
        /// The image's alternative text.
        public var title: String?
        /// The page that the image links to.
        public var link: URL?
        /// The link's tooltip.
        public var description: String?
        /// The width in pixels.
        public var width: Int?
        /// The height in pixels.
        public var height: Int?

        /// A logo of which only the address is known.
        public init(url: URL) { self.url = url }
    }

    /// An rssCloud service that announces changes.
    public struct Cloud: Sendable, Hashable, Codable {
        /// The service's host.
        public var domain: String
        /// The service's port.
        public var port: Int?
        /// The service's path.
        public var path: String?
        /// The procedure to call.
        public var registerProcedure: String?
        /// `xml-rpc`, `soap` or `http-post`.
        public var protocolName: String?

        /// A service of which only the host is known.
        public init(domain: String) { self.domain = domain }
    }

    /// A text box that a reader may show with the channel.
    public struct TextInput: Sendable, Hashable, Codable {
        /// The label of the submit button.
        public var title: String?
        /// What the box is for.
        public var description: String?
        /// The name of the text field.
        public var name: String?
        /// The script that receives the text.
        public var link: URL?

        /// A text box in which every value is nil.
        public init() {}
    }
}
