import EpisodeHTTP
import Foundation

/// Why an image could not be loaded. It names only the host, since the rest of an address may be a secret.
public struct ArtworkError: Error, Sendable, Hashable, CustomStringConvertible, LocalizedError {
    /// The kind of failure.
    public var code: Code
    /// The server's name.
    public var host: String?
    /// The cause, in English.
    public var reason: String
    /// The status with which the server refused.
    public var httpStatus: Int?
    /// What the transport said, when the code is ``Code/downloadFailed``.
    public var transportError: TransportError?

    /// An error of your own, as for a preview or a test. Only the address's host is kept.
    public init(_ code: Code, _ reason: String, at url: URL) {
        self.code = code
        self.reason = reason
        host = url.host
    }

    /// The host and the cause.
    public var description: String {
        guard let host else { return reason }
        return "\(host): \(reason)"
    }

    /// The same text as ``description``.
    public var errorDescription: String? { description }

    /// A kind of failure. Later releases may add more.
    public struct Code: RawRepresentable, Sendable, Hashable {
        /// The name of the code's constant, such as `refused`.
        public var rawValue: String
        /// Accepts any name, also one that has no constant here.
        public init(rawValue: String) { self.rawValue = rawValue }

        /// There was no reply: the address is not http or https, the server is unreachable, or the image is too large.
        /// Or the server is local, which needs ``ArtworkConfiguration/reachesLocalNetwork``.
        public static let downloadFailed = Code(rawValue: "downloadFailed")
        /// The server refused; see ``ArtworkError/httpStatus``.
        public static let refused = Code(rawValue: "refused")
        /// The reply is something else, such as a web page.
        public static let notAnImage = Code(rawValue: "notAnImage")
        /// The decode closure threw, or returned nil.
        public static let decodingFailed = Code(rawValue: "decodingFailed")
    }
}

extension ArtworkError: RequestFailure {}
