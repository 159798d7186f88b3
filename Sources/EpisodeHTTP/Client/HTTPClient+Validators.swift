import EpisodeBase
import Foundation

extension HTTPClient {
    /// What an address said about its last reply. Another address may use the same ETag for other content.
    package struct Validators: Sendable {
        /// The address that gave them, which is the reply's `url`.
        package var url: URL
        package var etag: String?
        package var lastModified: String?

        package init(url: URL, etag: String?, lastModified: String?) {
            self.url = url
            self.etag = etag
            self.lastModified = lastModified
        }

        /// Makes the request conditional if it goes to the validators' address, and unconditional otherwise.
        func apply(to request: inout StreamingRequest) {
            let isOwnAddress = Address(url).withoutCredentials.url.absoluteString == request.url.absoluteString
            request.headers["If-None-Match"] = isOwnAddress ? etag : nil
            request.headers["If-Modified-Since"] = isOwnAddress ? lastModified : nil
        }
    }
}
