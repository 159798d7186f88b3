import EpisodeBase
import EpisodeHTTP
import EpisodeKit
import Foundation

/// What one address or file gave.
struct FeedDownload: Sendable {
    /// Where it was asked for.
    let location: FeedLocation
    /// Where the permanent redirects led, if there were any.
    let permanentURL: URL
    /// Nil when the feed has not changed.
    var parsed: ParsedFeed?
    var validators: Validators
    /// Whether the document has changed only outside its episodes.
    var hasKnownEpisodes = false
    var byteCount = 0

    var hasWholeEpisodes: Bool { parsed?.isComplete == true && parsed?.feed.episodes.isEmpty == false }

    /// Parses the document. Its episodes are left unread if they are known, unless a move may have to compare them.
    /// - Parameter known: Those of the document that is stored.
    @discardableResult
    fileprivate mutating func take(
        with parser: FeedParser, comparingWith known: Validators, parse: (FeedParser) throws -> ParsedFeed
    ) rethrows -> ParsedFeed {
        var skimmer = parser
        if permanentURL == location.url { skimmer.knownItemsHash = known.episodesHash.map(UInt64.init(bitPattern:)) }
        var document = try parse(skimmer)
        let mayMove = !location.url.isFileURL && document.feed.newFeedURL ?? location.url != location.url
        if document.hasOnlyFirstItem, mayMove || Self.episodesHash(of: document) != known.episodesHash {
            document = try parse(parser)
        }
        parsed = document
        validators.episodesHash = Self.episodesHash(of: document)
        hasKnownEpisodes = validators.episodesHash != nil && validators.episodesHash == known.episodesHash
        return document
    }

    private static func episodesHash(of document: ParsedFeed) -> Int64? {
        // These decide the order of the episodes, and whether those that are missing have been withdrawn.
        let facts = [document.feed.showType == .serial, document.feed.nextPageURL == nil, document.isComplete]
        let factsHash = StableHash.of(facts.description) & ~ItemsHasher.firstItemBits
        return document.itemsHash.map { Int64(bitPattern: $0 ^ factsHash) }
    }
}

/// Reads and parses one document, from a file or a server, unless it is known already.
struct FeedDownloader: Sendable {
    private static let acceptedTypes =
        "application/rss+xml, application/atom+xml, application/feed+json, application/xml;q=0.9, */*;q=0.8"

    let configuration: LibraryConfiguration
    /// Where the requests for one feed may go. A ``FeedFetcher`` sets it.
    var boundary = RequestBoundary()
    /// Nil unless the listener has named what is read. Only then may a folder become a show.
    var folderPermission: FolderReader.Permission?

    private var parser: FeedParser {
        var parser = configuration.parser
        parser.hashesItems = true
        return parser
    }

    func access(to fileURL: URL) -> FeedFileAccess { FeedFileAccess(fileURL: fileURL, timeout: configuration.timeout) }

    func read(file location: FeedLocation, known: Validators) async throws -> FeedDownload {
        let parser = parser
        let body = try await access(to: location.url).run { try parser.contents(of: location.url) }
        var download = FeedDownload(location: location, permanentURL: location.url, validators: Validators(body: body))
        download.validators.episodesHash = known.episodesHash
        if download.validators.bodyHash != known.bodyHash {
            let text = try Self.unpacked(body, limit: parser.limits.maximumBytes)
            try download.take(with: parser, comparingWith: known) { try $0.parse(text) }
        }
        return download
    }

    /// - Throws: ``ServerRefusal``, ``WebPage``, `TransportError`, `FeedError` or `CancellationError`.
    func download(_ location: FeedLocation, known: Validators = Validators()) async throws -> FeedDownload {
        let conditions = known.conditions(at: configuration.clock())
        let credentials = try await location.loadCredentials(from: configuration.credentialStore)
        var client = configuration.httpClient
        client.boundary = boundary
        let reply = try await client.get(
            location.url, accepting: Self.acceptedTypes, maximumBytes: configuration.maximumDownloadBytes,
            credentials: credentials, validators: conditions)

        var download = FeedDownload(location: location, permanentURL: reply.permanentURL, validators: known)
        if reply.status == 304, reply.url == conditions?.url {
            download.validators.etag = reply.headers["ETag"] ?? known.etag
            return download
        }
        guard reply.status == 200 || reply.status == 203 else {
            throw ServerRefusal(reply, requested: location, now: configuration.clock())
        }
        download.validators = Validators(reply, now: configuration.clock())
        download.validators.episodesHash = known.episodesHash
        download.byteCount = reply.body.count
        guard download.validators.bodyHash != known.bodyHash else { return download }
        let text = try Self.unpacked(reply.body, limit: configuration.maximumDownloadBytes)
        let parsed = try download.take(with: parser, comparingWith: known) {
            try parse(text, of: reply, with: $0, isBehindPassword: credentials != nil)
        }
        // The server would answer 304 for the whole document, of which only a part has come.
        if !parsed.isComplete, !hasReachedEpisodeLimit(parsed.feed) { download.validators = Validators() }
        return download
    }

    func hasReachedEpisodeLimit(_ feed: PodcastFeed) -> Bool { feed.episodes.count >= parser.episodeLimit ?? .max }

    /// The location of an address that a feed or a page at `home` names for its feed, with https if a secret has to stay on
    /// that. Nil if it cannot.
    func location(of url: URL, namedAt home: FeedLocation) -> FeedLocation? {
        boundary.address(for: Address(url), comingFrom: home.address, withPassword: home.access != nil).map {
            home.moved(to: $0.url)
        }
    }

    /// Fetches a document other than a feed.
    /// - Throws: ``LibraryError`` or `CancellationError`.
    func document(at location: FeedLocation, accepting types: String = "application/json, */*;q=0.8", maximumBytes: Int)
        async throws -> HTTPClient.Reply
    {
        let credentials = try await location.loadCredentials(from: configuration.credentialStore)
        do {
            let reply = try await configuration.httpClient(for: location).get(
                location.url, accepting: types, maximumBytes: maximumBytes, credentials: credentials)
            guard reply.status == 200 else {
                throw LibraryError(status: reply.status, from: reply.url, wanted: "file")
            }
            return reply
        } catch let error as TransportError {
            throw LibraryError(wrapping: error, from: location.url)
        }
    }

    private func parse(_ text: Data, of reply: HTTPClient.Reply, with parser: FeedParser, isBehindPassword: Bool) throws
        -> ParsedFeed
    {
        do {
            return try parser.parse(text, baseURL: reply.url, charset: reply.charset)
        } catch var error as FeedError {
            // What a page behind a password links to is a secret too.
            if isBehindPassword { error.linkedFeed = nil }
            guard let links = error.pageLinks.take() else { throw error }
            throw WebPage(error: error, links: links.resolved(against: reply.url), isLocal: boundary.reach != .internet)
        }
    }

    /// A `feed.xml.gz` comes without a `Content-Encoding`, so no transport unpacks it.
    private static func unpacked(_ body: Data, limit: Int) throws -> Data {
        do {
            return try Gzip.unpackIfNeeded(body, maximumBytes: limit)
        } catch .tooLarge {
            throw FeedError(.limitExceeded, "the unpacked feed is larger than the limit of \(limit) bytes")
        } catch {
            throw FeedError(.malformed, "the gzip archive is damaged or cut short")
        }
    }
}

extension HTTPClient.Reply {
    /// The encoding that `Content-Type` names.
    var charset: String? {
        let parts = headers["Content-Type"]?.lowercased().components(separatedBy: "charset=") ?? []
        guard parts.count > 1 else { return nil }
        return String(parts[1].drop { $0 == "\"" }.prefix { $0.isLetter || $0.isNumber || $0 == "-" || $0 == "_" })
    }
}
