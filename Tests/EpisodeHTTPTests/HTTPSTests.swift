// On Apple systems, the keychain alone decides which authorities are trusted.
#if os(Linux)
    import Foundation
    import Testing

    @testable import EpisodeHTTP
    @testable import EpisodeTestSupport

    struct HTTPSTests {
        private func get(from server: SecureServer, environment: [String: String]) async throws -> String {
            defer { withExtendedLifetime(server) {} }
            let transport = SystemTransport(backend: CurlBackend(environment: environment))
            return try await transport.get(TransportRequest(url: server.url)).body.text
        }

        private func expectBadCertificate(from server: SecureServer, environment: [String: String]) async throws {
            let error = await failure(TransportError.self) { try await get(from: server, environment: environment) }
            #expect(error?.code == .connectionFailed)
            #expect(error?.isUntrustedCertificate == true)
            #expect(try #require(error).reason.contains("certificate"))
        }

        @Test(arguments: ["CURL_CA_BUNDLE", "SSL_CERT_FILE"])
        func readsFromAServerWhoseAuthorityIsTrusted(variable: String) async throws {
            let server = try await SecureServer(serving: "Hello")
            #expect(try await get(from: server, environment: [variable: server.authority.path]) == "Hello")
        }

        @Test func refusesAnUnknownAuthority() async throws {
            try await expectBadCertificate(from: SecureServer(serving: "Hello"), environment: [:])
        }

        @Test func refusesACertificateForAnotherHost() async throws {
            let server = try await SecureServer(serving: "Hello", certifiedName: "DNS:other.example")
            try await expectBadCertificate(from: server, environment: ["SSL_CERT_FILE": server.authority.path])
        }

        @Test func curlsOwnVariableWinsUnlessItIsEmpty() async throws {
            let server = try await SecureServer(serving: "Hello")
            let other = try await SecureServer(serving: "Other")
            defer { withExtendedLifetime(other) {} }
            var environment = ["CURL_CA_BUNDLE": other.authority.path, "SSL_CERT_FILE": server.authority.path]
            try await expectBadCertificate(from: server, environment: environment)
            environment["CURL_CA_BUNDLE"] = ""
            #expect(try await get(from: server, environment: environment) == "Hello")
        }
    }
#endif
