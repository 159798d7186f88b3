import Foundation

/// What a file holds, judged by its MIME type and, where that says nothing, by its extension.
enum MediaKind {
    case audio, video, image, other

    init(type: String?, url: URL?) {
        let type = type?.lowercased() ?? ""
        if type.hasPrefix("audio") || type.hasPrefix("x-audio") || type == "application/ogg" {
            self = .audio
        } else if type.hasPrefix("video") || type.hasSuffix("mpegurl") || type == "application/dash+xml" {
            self = .video
        } else if type.hasPrefix("image") {
            self = .image
        } else {
            self.init(pathExtension: url?.pathExtension.lowercased() ?? "")
        }
    }

    private init(pathExtension: String) {
        switch pathExtension {
        case "mp3", "m4a", "m4b", "aac", "ogg", "oga", "opus", "flac", "wav", "wma", "aif", "aiff", "mp2": self = .audio
        case "mp4", "m4v", "mov", "webm", "mkv", "ogv", "wmv", "avi", "mpg", "mpeg", "m3u8", "3gp": self = .video
        case "jpg", "jpeg", "png", "gif", "webp", "avif", "svg": self = .image
        default: self = .other
        }
    }

    var isPlayable: Bool { self == .audio || self == .video }
}
