import Foundation

/// What a file holds, judged by its MIME type and, where that says nothing, by its extension.
package enum MediaKind {
    case audio, video, image
    /// A page, a PDF file, an archive or the like.
    case document
    case unknown

    /// What servers call a file of which they know nothing, and what publishers mistype for audio.
    private static let vagueSubtypes = ["octet", "download", "binary", "unknown", "mp3", "mp4", "mpeg", "m4a", "ogg"]

    /// - Parameter url: Evaluated only if the type does not settle it, since making a `URL` is slow.
    init(type: String?, url: @autoclosure () -> URL?) {
        if let type, let kind = Self(mediaType: type) {
            self = kind
            return
        }
        // Publishers give audio all sorts of wrong types, so its extension counts for more than those.
        self.init(pathExtension: url()?.pathExtension.lowercased() ?? "")
        if self == .unknown, let type, Self.isDocument(type) { self = .document }
    }

    /// Nil for any type but those of audio, video and images.
    private init?(mediaType type: String) {
        if Self.isAudio(type) {
            self = .audio
        } else if Self.isVideo(type) {
            self = .video
        } else if type.hasPrefixIgnoringASCIICase("image") {
            self = .image
        } else {
            return nil
        }
    }

    /// - Parameter pathExtension: In lower case.
    package init(pathExtension: String) {
        switch pathExtension {
        case "mp3", "m4a", "m4b", "aac", "ogg", "oga", "opus", "flac", "wav", "wma", "aif", "aiff", "mp2": self = .audio
        case "mp4", "m4v", "mov", "webm", "mkv", "ogv", "wmv", "avi", "mpg", "mpeg", "m3u8", "3gp", "flv": self = .video
        case "jpg", "jpeg", "png", "gif", "webp", "avif", "svg": self = .image
        case "pdf", "epub", "html", "htm", "txt", "doc", "docx", "ppt", "pptx", "zip", "torrent", "xml", "json", "srt",
            "vtt":
            self = .document
        default: self = .unknown
        }
    }

    package var isPlayable: Bool { self == .audio || self == .video }

    private static func isAudio(_ type: String) -> Bool {
        type.hasPrefixIgnoringASCIICase("audio")
            || type.hasPrefixIgnoringASCIICase("x-audio")
            || type.equalsIgnoringASCIICase("application/ogg")
    }

    /// HLS and DASH streams count as video.
    private static func isVideo(_ type: String) -> Bool {
        type.hasPrefixIgnoringASCIICase("video")
            || type.hasSuffixIgnoringASCIICase("mpegurl")
            || type.equalsIgnoringASCIICase("application/dash+xml")
    }

    private static func isDocument(_ type: String) -> Bool {
        let type = type.lowercased()
        return (type.hasPrefix("text/") || type.hasPrefix("application/"))
            && !vagueSubtypes.contains(where: type.contains)
    }
}
