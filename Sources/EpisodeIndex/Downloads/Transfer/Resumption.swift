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
    /// A smaller part is not worth the doubt.
    private static let smallestPart = Int64(2 * MediaSniffer.sampleLength)

    let start: Int64
    let overlapLength: Int
    let validator: String
    let totalBytes: Int64

    /// Nil if the download must begin again.
    init?(partSize: Int64, validator: String?, totalBytes: Int64?) {
        guard let validator, let totalBytes, partSize >= Self.smallestPart, partSize <= totalBytes else { return nil }
        overlapLength = Int(min(Self.longestOverlap, partSize / 2))
        start = partSize - Int64(overlapLength)
        self.validator = validator
        self.totalBytes = totalBytes
    }

    func apply(to request: inout StreamingRequest) {
        request.headers["Range"] = "bytes=\(start)-"
        request.headers["If-Range"] = validator
    }

    /// Some servers ignore `If-Range`, so the validator is compared here too.
    func isContinued(by head: ResponseHead) -> Bool {
        guard head.status == 206, !head.isCompressed, let range = head.contentRange else { return false }
        return range.start == start && range.total == totalBytes && head.validator ?? validator == validator
    }

    /// Whether a 200 could be the range that was asked for, under the wrong status.
    func mayBeMistaken(for head: ResponseHead) -> Bool {
        head.bodyLength == nil || head.bodyLength == totalBytes - start
    }
}

extension ResponseHead {
    /// A strong ETag, or else the time of the last change.
    var validator: String? {
        if let etag = headers["ETag"], !etag.isEmpty, !etag.uppercased().hasPrefix("W/") { return etag }
        return headers["Last-Modified"].flatMap { $0.isEmpty ? nil : $0 }
    }

    /// From `Content-Range: bytes 100-199/1000`.
    var contentRange: (start: Int64, total: Int64)? {
        let numbers = (headers["Content-Range"] ?? "").split { !$0.isNumber }.map { Int64($0) }
        guard numbers.count == 3, let start = numbers[0], let total = numbers[2] else { return nil }
        return (start, total)
    }

    /// The size of the whole file; nil if the head does not tell.
    var fileSize: Int64? { isCompressed ? nil : contentRange?.total ?? bodyLength }
}
