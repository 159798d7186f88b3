import EpisodeBase
import Foundation

extension Address {
    /// Fetches an http address with https, and with http only if that is safe. Every fallback to http goes through here.
    ///
    /// Where the scheme was left open, http is tried only if there is no https server, and never with a password. An
    /// address that states http is not made less safe by using it as it stands, so there any failure is reason enough.
    /// - Parameters:
    ///   - sendsPassword: Whether `fetch` sends credentials other than those in the address.
    ///   - fetch: Throws the ``TransportError`` as it is when its address gives no reply.
    package func fetchPreferringHTTPS<Value>(
        sendsPassword: Bool = false, _ fetch: (URL) async throws -> Value
    ) async throws -> Value {
        guard let secure = withHTTPS else { return try await fetch(url) }
        do {
            return try await fetch(secure.url)
        } catch {
            if error is CancellationError { throw error }
            if isSchemeOpen { try Self.allowHTTP(after: error, hasPassword: sendsPassword || credentials != nil) }
        }
        return try await fetch(url)
    }

    /// Throws the failure of https unless http may be tried.
    private static func allowHTTP(after failure: any Error, hasPassword: Bool) throws {
        guard var error = failure as? TransportError, error.showsNoServer else { throw failure }
        guard hasPassword else { return }
        error.reason += "; to send the password unencrypted, start the address with http://"
        throw error
    }
}
