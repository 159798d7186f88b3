import EpisodeBase
import EpisodeHTTP
import EpisodeKit
import Foundation

/// What lets a refresh skip a feed that has not changed.
struct Validators: Sendable, Equatable {
    /// The address that gave ``etag`` and ``lastModified``. They mean nothing at another, as after a redirect.
    var url: URL?
    var etag: String?
    var lastModified: String?
    var bodyHash: Int64?

    /// Nil if the server gave nothing to send back.
    var conditions: HTTPClient.Validators? {
        guard let url, etag != nil || lastModified != nil else { return nil }
        return HTTPClient.Validators(url: url, etag: etag, lastModified: lastModified)
    }
}

extension Validators {
    init(body: Data) { self.init(bodyHash: Int64(bitPattern: StableHash.of(data: body))) }

    init(_ reply: HTTPClient.Reply) {
        self.init(body: reply.body)
        url = reply.url
        etag = reply.headers["ETag"]
        lastModified = reply.headers["Last-Modified"]
    }
}
