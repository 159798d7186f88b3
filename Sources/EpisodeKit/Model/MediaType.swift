import Foundation

/// The MIME types that go with files' extensions.
package enum MediaType {
    /// Nil unless the extension is one that podcasts commonly have.
    static func known(for url: URL) -> String? { byExtension[url.pathExtension.lowercased()] }

    /// For where a type is required. A podcast's file with no telling extension is nearly always MP3.
    package static func guessed(for url: URL) -> String {
        if let type = known(for: url) { return type }
        let pathExtension = url.pathExtension.lowercased()
        switch MediaKind(pathExtension: pathExtension) {
        case .audio: return "audio/" + pathExtension
        case .video: return "video/" + pathExtension
        case .image: return "image/" + pathExtension
        case .document: return "application/octet-stream"
        case .unknown: return "audio/mpeg"
        }
    }

    private static let byExtension = [
        "mp3": "audio/mpeg", "mp2": "audio/mpeg", "m4a": "audio/x-m4a", "m4b": "audio/x-m4b", "aac": "audio/aac",
        "ogg": "audio/ogg", "oga": "audio/ogg", "opus": "audio/ogg", "flac": "audio/flac", "wav": "audio/wav",
        "wma": "audio/x-ms-wma", "mp4": "video/mp4", "m4v": "video/x-m4v", "mov": "video/quicktime",
        "webm": "video/webm", "mkv": "video/x-matroska", "ogv": "video/ogg", "wmv": "video/x-ms-wmv",
        "avi": "video/x-msvideo", "mpg": "video/mpeg", "m3u8": "application/vnd.apple.mpegurl", "jpg": "image/jpeg",
        "svg": "image/svg+xml", "pdf": "application/pdf",
    ]
}
