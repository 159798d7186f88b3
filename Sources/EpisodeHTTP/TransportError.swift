import Foundation

/// Why a request got no reply. It names only the host, since the rest of a private feed's address is a secret.
public struct TransportError: Error, Sendable, Hashable, CustomStringConvertible, LocalizedError {
    /// The kind of failure.
    public var code: Code
    /// The server's name.
    public var host: String?
    /// The cause, in English.
    public var reason: String

    /// Makes an error.
    public init(_ code: Code, host: String?, reason: String) {
        self.code = code
        self.host = host
        self.reason = reason
    }

    /// The host and the cause.
    public var description: String { (host.map { $0 + ": " } ?? "") + reason }
    /// The same text as ``description``.
    public var errorDescription: String? { description }

    /// A kind of failure. Later releases may add more.
    public struct Code: RawRepresentable, Sendable, Hashable {
        /// The code's name.
        public var rawValue: String
        /// Makes a code from its name.
        public init(rawValue: String) { self.rawValue = rawValue }

        /// The address is not http or https.
        public static let unsupportedURL = Code(rawValue: "unsupportedURL")
        /// The server could not be reached, or broke off.
        public static let connectionFailed = Code(rawValue: "connectionFailed")
        /// The server took too long.
        public static let timedOut = Code(rawValue: "timedOut")
        /// The reply is larger than allowed.
        public static let tooLarge = Code(rawValue: "tooLarge")
        /// Redirects go round in a circle, or to something that is not a web address.
        public static let badRedirect = Code(rawValue: "badRedirect")
    }

    static func unsupported(_ url: URL) -> TransportError {
        TransportError(.unsupportedURL, host: url.host, reason: "the address is not an http or https URL")
    }

    static func timedOut(_ request: TransportRequest) -> TransportError {
        let seconds = String(format: "%g", request.boundedTimeout)
        return TransportError(.timedOut, host: request.url.host, reason: "the server took more than \(seconds) seconds")
    }

    static func tooLarge(_ request: TransportRequest) -> TransportError {
        TransportError(
            .tooLarge, host: request.url.host,
            reason: "the reply is larger than the limit of \(request.maximumBytes) bytes")
    }

    /// Another transport's error may quote the whole address, so only its kind is kept.
    static func wrapping(_ error: any Error, host: String?) -> TransportError {
        error as? TransportError
            ?? TransportError(
                .connectionFailed, host: host,
                reason: "the request failed (\((error as NSError).domain) \((error as NSError).code))")
    }
}
