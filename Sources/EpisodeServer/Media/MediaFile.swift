import EpisodeHTTP
import EpisodeKit
import Foundation

/// A downloaded episode, open for sending.
struct MediaFile {
    private let file: FileHandle
    private let size: UInt64
    private let type: String
    /// Another download of the episode may have other adverts, so a range must not be joined to it.
    private let etag: String

    /// It blocks while the disk is slow, so it must not be called from a task.
    init(at url: URL) throws {
        guard let file = try? FileHandle(forReadingFrom: url) else {
            throw APIError.notFound("the episode's downloaded file cannot be read")
        }
        self.file = file
        size = try file.seekToEnd()
        type = Self.type(of: url)
        let modified = try FileManager.default.attributesOfItem(atPath: url.path)[.modificationDate] as? Date
        etag = "\"\(size)-\(modified?.timeIntervalSince1970 ?? 0)\""
    }

    /// Always audio, video or plain bytes, so that no feed can have a page served from this origin.
    static func type(of url: URL?) -> String {
        guard let url, MediaKind(pathExtension: url.pathExtension.lowercased()).isPlayable else {
            return "application/octet-stream"
        }
        return MediaType.guessed(for: url)
    }

    func response(to request: Request) throws(APIError) -> Response {
        var headers: TransportHeaders = ["Content-Type": type, "Accept-Ranges": "bytes", "ETag": etag]
        let isSameFile = request.headers["If-Range"].map { $0 == etag } ?? true
        switch ByteRange(header: isSameFile ? request.headers["Range"] : nil, size: size) {
        case .whole:
            return Response(headers: headers, body: .file(file, 0..<size))
        case .part(let range):
            headers["Content-Range"] = "bytes \(range.lowerBound)-\(range.upperBound - 1)/\(size)"
            return Response(status: 206, headers: headers, body: .file(file, range))
        case .unsatisfiable:
            throw .unsatisfiableRange(contentRange: "bytes */\(size)")
        }
    }
}

extension APIError {
    static func unsatisfiableRange(contentRange: String?) -> APIError {
        APIError(
            status: 416, code: "unsatisfiableRange", message: "the range is outside the file",
            headers: contentRange.map { ["Content-Range": $0] } ?? [:])
    }
}
