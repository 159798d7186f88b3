import Foundation
import Testing

@testable import EpisodeKit
@testable import EpisodeTestSupport

struct LazyURLTests {
    private static let pieces = [
        "a", "Z", "9", "-", "_", ".", "..", "/", "//", "?", "#", ":", ":80", "@", "%", "%2f", "%zz", "&", "=", "+", "~",
        "'", "*", "(", ")", ",", ";", "$", "!", "[", "]", "|", " ", "\\", "é", "xn--", "xn--caf-dma", "example.com",
    ]

    @Test(arguments: 0..<2)
    func agreesWithFoundationOnAnyText(seed: Int) {
        var dice = Dice(seed: seed)
        var plainCount = 0
        for _ in 0..<3000 {
            let scheme = dice.oneIn(2) ? "https://" : "http://"
            let host = dice.oneIn(2) ? "example.com/" : ""
            let rest = (0..<dice.roll(1...5)).compactMap { _ in Self.pieces.randomElement(using: &dice) }
            let text = scheme + host + rest.joined()
            let address = LazyURL(string: text)
            let url = URL(string: text)
            #expect(address?.url == url, "\(text)")
            #expect(address?.absoluteString == url?.absoluteString, "\(text)")
            #expect(Set([address, url.map(LazyURL.init)]).count == 1, "\(text)")
            if text.withByteSpan(URLReader.isPlainWebAddress) { plainCount += 1 }
        }
        #expect(plainCount > 500)
    }

    @Test func aURLThatAProgramSetsComesBackAsItWas() throws {
        let relative = try #require(URL(string: "1.mp3", relativeTo: "https://e.com/show/".url))
        for url in [relative, URL(fileURLWithPath: "/a b/é.mp3")] {
            #expect(PodcastEpisode(title: "E", enclosureURL: url).enclosureURL == url)
        }
    }

    @Test func readsAURLFromAPropertyList() throws {
        let url = "https://e.com/a.mp3".url
        let stored = try PropertyListEncoder().encode(["url": url])
        #expect(try PropertyListDecoder().decode(Enclosure.self, from: stored).url == url)
    }
}
