import EpisodeKit
import Foundation
import Testing

@testable import EpisodeIndex
@testable import EpisodeTestSupport

struct TokenizerTests {
    @Test(arguments: [
        ("The  Ferry, 2024!", "the ferry 2024 "), ("Don't, DON’T; Mike's", "dont dont mike-s "),
        ("n'tis", "n-tis "), ("C++, C# and abc++", "c++ c# and abc "), ("Crème Straße Łódź", "creme strasse lodz "),
        ("e\u{301}t\u{AD}e", "ete "), ("ｆｕｌｌ ﬁn", "full fin "), ("冬の空a", "冬 の 空 a "), ("a🎧b", "a 🎧 b "),
        ("ΟΔΟΣ οδός", "οδοσ οδοσ "), ("— … ", ""),
    ])
    func foldsTextIntoWords(text: String, words: String) {
        var tokenizer = Tokenizer()
        #expect(tokenizer.words(in: text).text == words)
    }

    @Test func knowsWhereEachWordIs() {
        var tokenizer = Tokenizer()
        #expect(tokenizer.wordsAndTokens(in: " é don’t 冬空").tokens.map(\.range) == [1..<3, 4..<11, 12..<15, 15..<18])
    }
}
