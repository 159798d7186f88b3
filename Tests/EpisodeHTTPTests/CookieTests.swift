import EpisodeBase
import Foundation
import Testing

@testable import EpisodeHTTP
@testable import EpisodeTestSupport

struct CookieTests {
    let server = Server()
    let client = HTTPClient(transport: SystemTransport(), requestsPerHost: 1)

    /// The `Cookie` header of each request so far.
    private var sent: [String?] { server.requests.map { $0.headers["cookie"] } }

    private func follow(_ path: String) async throws {
        _ = try await client.get(server.url(path))
    }

    private func header(after cookie: String, from source: String, to target: String) -> String? {
        var jar = CookieJar()
        jar.store(from: ["Set-Cookie": cookie], sentBy: Address(source.url))
        return jar.header(for: Address(target.url))
    }

    @Test func aCookieLastsForOneChain() async throws {
        server.route("/f") { request in
            request.headers["cookie"] == nil ? .redirect(302, to: "/f", cookies: ["seen=1"]) : .text("Hello")
        }
        try await follow("/f")
        try await follow("/f")
        #expect(sent == [nil, "seen=1", nil, "seen=1"])
    }

    @Test func everyHeaderCountsAndALaterHopMayReplaceOrRemove() async throws {
        let first = ["a=1; Expires=Fri, 01 Jan 2999 00:00:00 GMT", "b=x,y=z; Path=/", "c=3", "d=4; Secure"]
        server.serve("/1", .redirect(302, to: "/2", cookies: first))
        server.serve("/2", .redirect(302, to: "/3", cookies: ["a=; Max-Age=0", "c=new"]))
        try await follow("/1")
        #expect(sent == [nil, "a=1; b=x,y=z; c=3", "b=x,y=z; c=new"])
    }

    @Test func aCookieIsNotCarriedOnToAnotherHost() async throws {
        server.serve("/1", .redirect(302, to: "http://localhost:\(server.port)/2", cookies: ["a=1"]))
        server.serve("/2", .redirect(302, to: server.url("/3").absoluteString))
        try await follow("/1")
        #expect(sent == [nil, nil, "a=1"])
    }

    @Test(arguments: [(200, 1, 50), (20, 1000, 7), (1, 5000, 0)])
    func numberAndSizeAreBounded(count: Int, length: Int, keptCount: Int) async throws {
        let cookies = (1...count).map { "c\($0)=" + "x".times(length) }
        server.serve("/1", .redirect(302, to: "/2", cookies: cookies))
        try await follow("/1")
        let header = try #require(server.requests.last).headers["cookie", default: ""]
        #expect(header == cookies.suffix(keptCount).joined(separator: "; "))
    }

    @Test(arguments: [
        ("", "http://a.example", "http://A.example:81", true),
        ("", "http://a.example", "http://b.example", false),
        ("", "http://a.example", "http://www.a.example", false),
        ("Domain=.A.example", "http://www.a.example", "http://www.a.example", true),
        ("Domain=a.example", "http://www.a.example", "http://cdn.a.example", false),
        ("Domain=b.example", "http://a.example", "http://a.example", false),
        ("Domain=a.example", "http://a.example", "http://nota.example", false),
        ("Domain=b.example", "http://a.example", "http://b.example", false),
        ("Domain=example", "http://a.example", "http://b.example", false),
        ("Domain=co.uk", "http://a.co.uk", "http://b.co.uk", false),
        ("Domain=0.0.1", "http://127.0.0.1", "http://10.0.0.1", false),
        ("Domain=localhost", "http://localhost", "http://localhost", true),
        ("secure", "https://a.example", "https://a.example", true),
        ("Secure", "https://a.example", "http://a.example", false),
    ])
    func goesOnlyToItsOwnHostAndIfSecureOnlyOverHTTPS(attribute: String, source: String, target: String, isSent: Bool) {
        #expect(header(after: "a=1; " + attribute, from: source, to: target) == (isSent ? "a=1" : nil))
    }

    @Test(arguments: ["", ";", "a", "=1", "a=\u{1}", "a=1; Max-Age=-1"])
    func aMalformedOrRemovedCookieIsIgnored(cookie: String) {
        #expect(header(after: cookie, from: "http://a.example", to: "http://a.example") == nil)
    }
}
