import EpisodeBase
import Foundation
import Testing

@testable import EpisodeTestSupport

struct AddressTests {
    @Test(arguments: [
        ("HTTP://me:word@Show.Example/Feed?A=%2f#top", "http://show.example/Feed?A=%2f"),
        ("https://show.example:443", "https://show.example:443"),
        ("file:///no/such/../feed.xml", "file:///no/feed.xml"),
    ])
    func hasOneCanonicalSpelling(written: String, canonical: String) {
        #expect(Address(written.url).canonical.url.absoluteString == canonical)
    }

    @Test(arguments: [
        ("https://me:word@a.example/a%2520b", "https://a.example/a b"), ("https://a.example", "https://a.example/"),
    ])
    func isComparedWithoutWhatASyncServerChanges(written: String, comparable: String) {
        #expect(Address(written.url).comparable == comparable)
    }

    @Test(arguments: [
        ("http://a.example/x", "HTTP://A.example:80/y", true), ("http://a.example", "https://a.example", true),
        ("https://a.example", "http://a.example", false), ("http://a.example:81", "https://a.example", false),
        ("http://a.example", "https://a.example:444", false), ("http://a.example", "https://b.a.example", false),
    ])
    func credentialsFollowOnlyAnUpgradeToHTTPS(from: String, to: String, isShared: Bool) {
        #expect(Address(from.url).sharesCredentials(with: Address(to.url)) == isShared)
    }

    @Test func aServerIsTheSameWithHTTPAndHTTPS() {
        let server = Address.Server("http://A.example/x".url)
        #expect(server == Address.Server("https://a.example:443/y".url))
        #expect(server != Address.Server("https://a.example:8443/y".url))
        #expect(Address.Server("file://a.example/x".url) == nil)
    }

    @Test(arguments: [
        ("www.show.xyz", [true, true, true]), ("Show.FM", [true, true, true]), ("show.audio", [false, true, true]),
        ("show.nl", [false, true, true]), ("127.0.0.1", [false, true, true]), ("localhost", [false, true, true]),
        ("subs.opm", [false, false, true]), ("show.xml", [false, false, false]), ("com", [false, false, false]),
    ])
    func tellsAHostFromAFileNameWithThreeDegreesOfCertainty(name: String, verdicts: [Bool]) {
        let host = Address.Host(name)
        #expect([host.isCertainlyHost, host.isProbablyHost, host.isPossiblyHost] == verdicts)
    }

    @Test(arguments: [
        ("http://[::1]/a b%2F[é]#x#y", "http://[::1]/a%20b%2F%5B%C3%A9%5D#x%23y"), ("100%/%4", "100%25/%254"),
        ("//bücher.example\\a", "//bücher.example%5Ca"), ("a", "a"), ("", ""),
    ])
    func escapesOnlyWhatAURLMayNotHold(written: String, escaped: String) {
        #expect(Address.escaping(Array(written.utf8)) == escaped)
    }

    @Test func aPercentEncodedTextKeepsOnlyUnreservedCharacters() {
        #expect("aZ9-._~ /%é".percentEncoded == "aZ9-._~%20%2F%25%C3%A9")
    }
}
