import Foundation
import Testing

@testable import EpisodeKit
@testable import EpisodeTestSupport

struct ScanTests {
    /// Names are scanned in blocks of 16 bytes, so these end on both sides of a block's edge.
    @Test(arguments: 14...34)
    func findsTheEndOfAName(length: Int) {
        for name in ["a".times(length), "a".times(length) + ":b", "a:" + "b".times(length)] {
            #expect((name + ">" + " ".times(40)).withByteSpan { $0.endOfName(from: 0) } == name.count)
            #expect(name.withByteSpan { $0.endOfName(from: 0) } == name.count)
        }
    }

    @Test(arguments: [
        ("a <3 <B>b</b>", ["<B>", "</b>"], ["<B>", "</b>"]),
        ("<a title='x>y'>z", ["<a title='x>"], ["<a title='x>y'>"]),
        ("<!-- <b> -->", ["<b>"], ["<!-- <b> -->"]),
        ("a <b and <i>", ["<i>"], ["<b and <i>"]),
        ("cut <a href=\"ht", ["<a href=\"ht"], ["<a href=\"ht"]),
        ("<!", [], ["<!"]),
    ])
    func findsTags(text: String, inUnknownText: [String], inHTML: [String]) {
        let found: [[String]] = text.withByteSpan { text in
            [TagScanner(text), TagScanner(html: text)].map { tags in
                tags.map { text.slice($0.range.lowerBound, $0.range.upperBound).string }
            }
        }
        #expect(found[0] == inUnknownText)
        #expect(found[1] == inHTML)
    }

    @Test func findsInvalidUTF8WhereTheStandardLibraryDoes() {
        var dice = Dice(seed: 2)
        for _ in 0..<4000 {
            var bytes = Array(
                dice.text(from: ["a", "plain text", "é", "冬冬冬", "🎧", "\u{D7FF}", "\u{800}", "\u{10FFFF}"], upTo: 30)
                    .utf8)
            if !bytes.isEmpty {
                bytes[dice.roll(0...bytes.count - 1)] = dice.pick([
                    0x41, 0x80, 0x9F, 0xA0, 0xBF, 0xC0, 0xC2, 0xE0, 0xED, 0xF0, 0xF4, 0xF5,
                ])
            }
            var iterator = bytes.makeIterator()
            var decoder = UTF8()
            var valid = 0
            while case .scalarValue(let scalar) = decoder.decode(&iterator) { valid += UTF8.width(scalar) }
            #expect(Data(bytes).withByteSpan { $0.nextInvalidUTF8(from: 0) } == valid, "\(bytes)")
        }
    }
}
