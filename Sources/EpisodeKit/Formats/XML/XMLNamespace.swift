/// The vocabularies that are read. The raw value is the usual prefix, which ``Tag`` uses too.
enum XMLNamespace: String, CaseIterable, BitwiseCopyable {
    case rss, atom, content, media, podcast, opml, xhtml
    case iTunes = "itunes"
    case dublinCore = "dc"
    case googlePlay = "googleplay"
    case podlove = "psc"
    case youTube = "yt"
    case rssEnclosure = "enc"
    case other = ""

    /// The addresses in use; the first is the one to write.
    var addresses: [String] {
        switch self {
        case .rss:
            [
                "http://purl.org/rss/1.0/", "http://my.netscape.com/rdf/simple/0.9/",
                "http://backend.userland.com/rss2",
                "http://blogs.law.harvard.edu/tech/rss",
            ]
        case .atom: ["http://www.w3.org/2005/Atom", "http://purl.org/atom/ns#"]
        case .content: ["http://purl.org/rss/1.0/modules/content/"]
        case .media:
            [
                "http://search.yahoo.com/mrss/", "http://video.search.yahoo.com/mrss",
                "http://www.rssboard.org/media-rss",
            ]
        case .podcast:
            [
                "https://podcastindex.org/namespace/1.0",
                "https://github.com/Podcastindex-org/podcast-namespace/blob/main/docs/1.0.md",
            ]
        case .iTunes: ["http://www.itunes.com/dtds/podcast-1.0.dtd"]
        case .dublinCore:
            ["http://purl.org/dc/elements/1.1/", "http://purl.org/dc/elements/1.0/", "http://purl.org/dc/terms/"]
        case .googlePlay: ["http://www.google.com/schemas/play-podcasts/1.0"]
        case .podlove: ["http://podlove.org/simple-chapters"]
        case .youTube: ["http://www.youtube.com/xml/schemas/2015"]
        case .rssEnclosure: ["http://purl.oclc.org/net/rss_2.0/enc#"]
        case .xhtml: ["http://www.w3.org/1999/xhtml"]
        case .opml, .other: []
        }
    }

    /// Publishers misspell addresses, so a near miss counts if it comes with the usual prefix.
    init(uri: String, prefix: String?) {
        let address = Self.comparable(uri)
        if let known = Self.byAddress[address] {
            self = known
        } else if prefix == "itunes", address.contains("itunes") || address.contains("apple") {
            self = .iTunes
        } else if prefix == "podcast", address.contains("podcastindex") {
            self = .podcast
        } else {
            self = .other
        }
    }

    /// The namespace that a lower-case prefix usually means.
    init(undeclaredPrefix prefix: String) {
        switch prefix {
        case "atom10", "a10": self = .atom
        default: self = Self(rawValue: prefix) ?? .other
        }
    }

    /// An address without what publishers vary: letter case, scheme, `www.` and a final slash.
    static func comparable(_ uri: String) -> String {
        uri.withByteSpan { uri in
            var rest = uri.trimmed
            if rest.hasIgnoringCase("https://", at: 0) {
                rest = rest.slice("https://".count)
            } else if rest.hasIgnoringCase("http://", at: 0) {
                rest = rest.slice("http://".count)
            }
            if rest.hasIgnoringCase("www.", at: 0) { rest = rest.slice("www.".count) }
            let last = rest[rest.count - 1]
            if last == "/" || last == "#" { rest = rest.slice(0, rest.count - 1) }
            return rest.lowercasedString
        }
    }

    private static let byAddress = Dictionary(
        uniqueKeysWithValues: allCases.flatMap { namespace in namespace.addresses.map { (comparable($0), namespace) } })
}
