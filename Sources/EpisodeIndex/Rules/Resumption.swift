import EpisodeHTTP
import Foundation

/// The request for the rest of a file, and the test of whether a reply is that. See
/// https://www.rfc-editor.org/rfc/rfc9110#name-range-requests.
///
/// Hosts insert other adverts at each request, at times under the same validator and length. So the request begins
/// before the end of what is here, and that overlap must come again unchanged.
struct Resumption {
    /// Two seconds of typical audio.
    private static let longestOverlap: Int64 = 32 << 10
    /// A smaller part is quicker to fetch again than to check.
    private static let smallestPart = Int64(2 * MediaSniffer.sampleLength)

    let start: Int64
    let overlapLength: Int
    private let version: FileVersion
    private let validator: String
    private let totalBytes: Int64

    /// Nil if the download must begin again.
    init?(partSize: Int64, of record: DownloadRecord) {
        guard let validator = record.version.validator, let totalBytes = record.totalBytes,
            partSize >= Self.smallestPart, partSize <= totalBytes
        else { return nil }
        overlapLength = Int(min(Self.longestOverlap, partSize / 2))
        start = partSize - Int64(overlapLength)
        version = record.version
        self.validator = validator
        self.totalBytes = totalBytes
    }

    func apply(to request: inout StreamingRequest) {
        request.headers["Range"] = "bytes=\(start)-"
        request.headers["If-Range"] = validator
    }

    /// Some servers ignore `If-Range`, so the version is compared here too. A 206 must repeat the ETag, but may leave
    /// out the time.
    func isContinued(by head: ResponseHead) -> Bool {
        guard head.status == 206, !head.isCompressed, let range = head.contentRange else { return false }
        let isAskedRange = range.start == start && range.total == totalBytes
        let isSameTime = head.version.lastModified == nil || head.version.lastModified == version.lastModified
        return isAskedRange && head.version.etag == version.etag && isSameTime
    }

    /// Whether a 200 could be the range that was asked for, under the wrong status.
    func mayBeMistaken(for head: ResponseHead) -> Bool {
        head.bodyLength == nil || head.bodyLength == totalBytes - start
    }
}

extension ResponseHead {
    var version: FileVersion {
        func value(_ name: String) -> String? { headers[name].flatMap { $0.isEmpty ? nil : $0 } }
        return FileVersion(etag: value("ETag"), lastModified: value("Last-Modified"))
    }

    /// From `Content-Range: bytes 100-199/1000`.
    var contentRange: (start: Int64, total: Int64)? {
        let numbers = (headers["Content-Range"] ?? "").split { !$0.isNumber }.map { Int64($0) }
        guard numbers.count == 3, let start = numbers[0], let total = numbers[2] else { return nil }
        return (start, total)
    }

    /// The size of the whole file; nil if the head does not tell.
    var fileSize: Int64? { isCompressed ? nil : (contentRange?.total ?? bodyLength) }
}
