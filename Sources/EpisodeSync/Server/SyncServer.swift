import EpisodeBase
import EpisodeHTTP
import EpisodeIndex
import EpisodeKit
import Foundation

/// One account's requests. See https://gpoddernet.readthedocs.io/en/latest/api/ and
/// https://github.com/thrillfall/nextcloud-gpodder.
struct SyncServer: Sendable {
    /// All libraries are one device to the server, and so share one list of subscriptions on any server.
    static let device = "episodekit"
    /// People also paste the address of the API itself.
    private static let apiPaths = ["/index.php/apps/gpoddersync", "/apps/gpoddersync", "/index.php", "/api/2"]

    let service: SyncAccount.Service
    /// Escaped for a path.
    let user: String
    private let root: String
    private let host: String?
    private let credentials: Credentials
    private let maximumBytes: Int
    private let client: HTTPClient

    init(account: SyncAccount, configuration: PodcastLibrary.Configuration) throws {
        let url = account.serverURL
        guard url.isWebAddress, !url.absoluteString.contains("@"), url.query == nil, url.fragment == nil else {
            throw LibraryError(
                .invalidArgument,
                "a sync server's address must be an http or https address, without a password or a query"
            )
        }
        let name = account.credentials.user
        guard !name.isEmpty, !name.contains(":") else {
            throw LibraryError(.invalidArgument, "a user name for sync cannot be empty, or have a colon")
        }
        var root = url.absoluteString[...]
        while root.hasSuffix("/") { root.removeLast() }
        self.root = String(root.dropLast(Self.apiPaths.first(where: root.hasSuffix)?.count ?? 0))
        user = name.percentEncoded
        maximumBytes = configuration.maximumDownloadBytes
        guard [.gpodder, .nextcloud].contains(account.service) else {
            throw LibraryError(.invalidArgument, "the sync service must be gpodder or nextcloud")
        }
        guard configuration.transport is any StreamingHTTPTransport else {
            throw LibraryError(
                .invalidArgument, "sync uploads, so the app's transport must be a StreamingHTTPTransport")
        }
        service = account.service
        host = url.host
        credentials = account.credentials
        client = configuration.httpClient
    }

    /// The name of this account's ``SyncState`` in the library.
    var stateName: String { "sync \(service.rawValue) \(user) \(root)" }

    func get<Reply: Decodable>(_ path: String) async throws -> Reply {
        let body = try await exchange(at: path) { url in
            try await client.get(
                url, accepting: "application/json", maximumBytes: maximumBytes, credentials: credentials)
        }
        guard let reply = try? JSONDecoder().decode(Reply.self, from: body) else { throw unreadableReply }
        return reply
    }

    /// Returns the reply's body, which may be empty.
    @discardableResult
    func post(_ document: some Encodable, to path: String) async throws -> Data {
        let json = try JSONText.encode(document)
        let body = try await exchange(at: path) { url in
            try await client.post(json: json, to: url, maximumBytes: maximumBytes, credentials: credentials)
        }
        // A login page must not count as a receipt.
        guard body.first(where: { $0 > 32 }) != UInt8(ascii: "<") else { throw unreadableReply }
        return body
    }

    var unreadableReply: LibraryError {
        LibraryError(.unreadableReply, "the reply is not that of a \(service.rawValue) sync server", source: host)
    }

    /// No error quotes a reply, which may repeat the password.
    private func exchange(at path: String, _ send: (URL) async throws -> HTTPClient.Reply) async throws
        -> Data
    {
        let prefix = service == .nextcloud ? "/index.php/apps/gpoddersync/" : "/api/2/"
        guard let url = URL(string: root + prefix + path) else { throw unreadableReply }
        let response: HTTPClient.Reply
        do {
            response = try await send(url)
        } catch let error as TransportError {
            throw LibraryError(wrapping: error, from: url)
        }
        guard !(200..<300).contains(response.status) else { return response.body }
        var error = LibraryError(status: response.status, from: url, wanted: "\(service.rawValue) sync service here")
        if (300..<400).contains(response.status) { error.reason += " (it has moved; give its new address)" }
        throw error
    }
}
