import Foundation

/// What a channel or an item says in Media RSS, with groups flattened.
public struct MediaTags: Sendable, Hashable, Codable, Omittable {
    /// Every `media:content`.
    public var contents: [Content] = []
    /// Every thumbnail, also those of a YouTube playlist.
    public var thumbnails: [Thumbnail] = []

    /// Tags with no content and no thumbnails.
    public init() {}

    /// One rendition of an item's media.
    public struct Content: Sendable, Hashable, Codable {
        var address: LazyURL
        /// The MIME type, as written.
        public var type: String?
        /// `audio`, `video`, `image`, `document` or `executable`.
        public var medium: String?
        /// The size in bytes.
        public var length: Int64?
        /// The length in seconds.
        public var duration: TimeInterval?
        /// The bit rate, in the unit that Media RSS uses.
        public var kilobitsPerSecond: Double?
        /// The width in pixels.
        public var width: Int?
        /// The height in pixels.
        public var height: Int?
        /// The language tag, such as `en-US`.
        public var language: String?
        /// Whether this is its group's default.
        public var isDefault: Bool?
        /// `full`, `sample` or `nonstop`.
        public var expression: String?

        /// Where the file is.
        public var url: URL {
            get { address.url }
            set { address = LazyURL(newValue) }
        }

        /// A rendition of which only the address is known.
        public init(url: URL) { address = LazyURL(url) }

        init(address: LazyURL) { self.address = address }

        var kind: MediaKind {
            switch medium {
            case "audio": .audio
            case "video": .video
            case "image": .image
            default: MediaKind(type: type, url: url)
            }
        }

        /// A stored property that is not listed here is not saved; `TolerantDecodingTests` checks that none is missing.
        enum CodingKeys: String, CodingKey, CaseIterable {
            case address = "url"
            case type, medium, length, duration, kilobitsPerSecond, width, height, language, isDefault, expression
        }
    }

    /// A preview image.
    public struct Thumbnail: Sendable, Hashable, Codable {
        /// Where the image is.
        public var url: URL
        /// The width in pixels.
        public var width: Int?
        /// The height in pixels.
        public var height: Int?

        /// A thumbnail whose size may be unknown.
        public init(url: URL, width: Int? = nil, height: Int? = nil) {
            self.url = url
            self.width = width
            self.height = height
        }

        /// A side that is nil counts as one pixel.
        var area: Double { Double(width ?? 1) * Double(height ?? 1) }
    }

    /// The thumbnail with the most pixels; the first of equals.
    var largestThumbnail: Thumbnail? { thumbnails.max { $0.area < $1.area } }
}
