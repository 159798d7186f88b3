import Foundation

/// A file attached to an item.
public struct Enclosure: Sendable, Hashable, Codable {
    /// Where the file is.
    public var url: URL
    /// The size in bytes; nil unless the feed gives a positive integer.
    public var length: Int64?
    /// The MIME type, as written.
    public var type: String?
    /// A label, which Atom and JSON Feed can give.
    public var title: String?

    /// Makes an enclosure.
    public init(url: URL, length: Int64? = nil, type: String? = nil) {
        self.url = url
        self.length = length
        self.type = type
    }

    /// Whether the type, or failing that the file's extension, says audio or video.
    public var isPlayable: Bool { MediaKind(type: type, url: url).isPlayable }
}

/// What a channel or an item says in Media RSS, with groups flattened.
public struct MediaTags: Sendable, Hashable, Codable, Omittable {
    /// Every `media:content`.
    public var contents: [Content] = []
    /// Every thumbnail, also those of a YouTube playlist.
    public var thumbnails: [Thumbnail] = []

    /// Makes empty tags.
    public init() {}

    /// One rendition of an item's media.
    public struct Content: Sendable, Hashable, Codable {
        /// Where the file is.
        public var url: URL
        /// The MIME type.
        public var type: String?
        /// `audio`, `video`, `image`, `document` or `executable`.
        public var medium: String?
        /// The size in bytes.
        public var length: Int64?
        /// The length in seconds.
        public var duration: TimeInterval?
        /// The bit rate.
        public var kilobitsPerSecond: Double?
        /// The width in pixels.
        public var width: Int?
        /// The height in pixels.
        public var height: Int?
        /// The language tag.
        public var language: String?
        /// Whether this is its group's default.
        public var isDefault: Bool?

        /// Makes a rendition.
        public init(url: URL) { self.url = url }

        var kind: MediaKind {
            switch medium {
            case "audio": .audio
            case "video": .video
            case "image": .image
            default: MediaKind(type: type, url: url)
            }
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

        /// Makes a thumbnail.
        public init(url: URL, width: Int? = nil, height: Int? = nil) {
            self.url = url
            self.width = width
            self.height = height
        }

        fileprivate var area: Double { Double(width ?? 1) * Double(height ?? 1) }
    }

    /// The thumbnail with the most pixels; the first of equals.
    public var largestThumbnail: Thumbnail? { thumbnails.max { $0.area < $1.area } }
}
