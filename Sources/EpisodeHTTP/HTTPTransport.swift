/// Makes one HTTP GET. Replace ``SystemTransport`` with your own to add a proxy, logging or a test double.
///
/// That serves feeds, artwork, chapters and transcripts. Downloads and sync need a ``StreamingHTTPTransport``.
public protocol HTTPTransport: Sendable {
    /// Sends a request and returns the reply, whatever its status. Many tasks may call it at once.
    ///
    /// Do not follow redirects: the caller does, so that it can keep credentials from other hosts. Decompress the
    /// body, keep to the request's limits, and stop when the task is cancelled. Keep no cookies, and join several
    /// `Set-Cookie` headers with a comma and a space, as URLSession does.
    /// - Throws: Any error, if there is no whole reply. A ``TransportError`` reaches the app as it is. Of any other
    ///   error only the domain and the code are kept, since its text may quote a private address.
    func get(_ request: TransportRequest) async throws -> TransportResponse
}
