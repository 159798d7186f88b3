import EpisodeKit
import Foundation

/// Tells an episode from an error page by its first bytes. Servers mislabel both, so the bytes count for more than the type.
enum MediaSniffer {
    private struct Format {
        let signature: [UInt8]
        var offset = 0
        /// The first is the usual one.
        let extensions: [String]
    }

    static let sampleLength = 1024

    private static let formats = [
        Format(signature: Array("ID3".utf8), extensions: ["mp3", "aac", "flac"]),
        Format(signature: Array("ftyp".utf8), offset: 4, extensions: ["m4a", "mp4", "m4b", "m4v", "mov", "3gp"]),
        Format(signature: Array("OggS".utf8), extensions: ["ogg", "opus", "oga", "ogv"]),
        Format(signature: Array("fLaC".utf8), extensions: ["flac"]),
        Format(signature: Array("RIFF".utf8), extensions: ["wav", "avi"]),
        Format(signature: [0x1A, 0x45, 0xDF, 0xA3], extensions: ["webm", "mkv"]),
        Format(signature: Array("%PDF-".utf8), extensions: ["pdf"]),
    ]

    /// Trackers answer with a pixel. WebP and AVIF come in the containers of WAV and MP4.
    private static let imageSignatures: [(bytes: [UInt8], offset: Int)] = [
        (Array("GIF8".utf8), 0), ([0x89] + "PNG".utf8, 0), ([0xFF, 0xD8, 0xFF], 0), (Array("WEBP".utf8), 8),
        (Array("ftypavif".utf8), 4), (Array("ftypheic".utf8), 4),
    ]

    /// Binary data of no known format passes, since real MP3 files begin with padding and much else.
    /// - Parameter sample: The first ``sampleLength`` bytes, or all of a shorter file.
    /// - Throws: ``LibraryError/Code/notMedia``.
    static func check(_ sample: Data, contentType: String?, from url: URL) throws {
        guard let kind = impostor(sample, contentType: contentType) else { return }
        throw LibraryError(.notMedia, "the server sent \(kind) in place of the episode", source: url.host)
    }

    /// Never one that a feed has made up, which could make the file a program.
    static func fileExtension(for sample: Data, of episode: PodcastEpisode) -> String {
        let named = episode.enclosureURL?.pathExtension.lowercased() ?? ""
        let isVideo = episode.enclosureType?.lowercased().hasPrefix("video") == true
        guard let format = format(of: sample) else {
            if MediaKind(pathExtension: named).isPlayable, named != "m3u8" { return named }
            return isVideo ? "mp4" : "mp3"
        }
        if format.extensions.contains(named) { return named }
        return isVideo && format.extensions.contains("mp4") ? "mp4" : format.extensions[0]
    }

    private static func format(of sample: Data) -> Format? {
        formats.first { sample.dropFirst($0.offset).starts(with: $0.signature) }
    }

    private static func impostor(_ sample: Data, contentType: String?) -> String? {
        if imageSignatures.contains(where: { sample.dropFirst($0.offset).starts(with: $0.bytes) }) { return "an image" }
        if format(of: sample) != nil { return nil }
        if sample.starts(with: [0x1F, 0x8B, 0x08]) { return "a gzip archive" }
        if sample.starts(with: "#EXTM3U".utf8) { return "a playlist for streaming" }
        // Without its zero bytes, UTF-16 reads as ASCII.
        let nonzero = sample.filter { $0 != 0 }
        let isWholeFile = sample.count < sampleLength
        if isWholeFile, nonzero.isEmpty { return "an empty reply" }
        let text = String(decoding: nonzero, as: UTF8.self).lowercased()
        let start = text.drop { $0.isWhitespace || !$0.isASCII }
        if ["<!doctype", "<html", "<head", "<body", "<script"].contains(where: start.hasPrefix) { return "a web page" }
        if isMPEGFrame(sample) { return nil }
        if contentType?.lowercased().contains("html") == true { return "a web page" }
        // In a longer file, zeros may be the padding before the first frame.
        let zerosMayBeText = isWholeFile || sample.starts(with: [0xFF, 0xFE]) || sample.starts(with: [0xFE, 0xFF])
        return (zerosMayBeText ? nonzero : sample).contains(where: isBinary) ? nil : "text"
    }

    /// Eleven bits that are set begin each frame of MP3 and AAC. UTF-16's byte order mark has them too.
    private static func isMPEGFrame(_ sample: Data) -> Bool {
        guard sample.first == 0xFF, let second = sample.dropFirst().first else { return false }
        return second >= 0xE0 && second != 0xFE
    }

    /// See https://mimesniff.spec.whatwg.org/#binary-data-byte.
    private static func isBinary(_ byte: UInt8) -> Bool {
        byte < 0x20 && ![0x09, 0x0A, 0x0C, 0x0D, 0x1B].contains(byte)
    }
}
