import EpisodeKit
import Foundation
import Testing

@testable import EpisodeTestSupport

struct TranscriptTests {
    private func cue(_ text: String, _ start: Double? = nil, _ end: Double? = nil, by speaker: String? = nil)
        -> Transcript.Cue
    {
        Transcript.Cue(text: text, startTime: start, endTime: end, speaker: speaker)
    }

    @Test(
        arguments: [
            (0, nil), (1, "long"), (2.5, "inner"), (3, "long"), (10, nil), (12, "first line"), (15, "early"),
            (20, "open"),
            (29, "open"), (1e6, "last"), (.nan, nil), (-1, nil),
        ] as [(Double, String?)])
    func findsTheCueAtATime(time: Double, text: String?) {
        let transcript = Transcript(cues: [
            cue("untimed"), cue("long", 1, 10), cue("inner", 2, 3), cue("first line", 12, 14),
            cue("second line", 12, 14),
            cue("open", 20), cue("early", 15, 16), cue("last", 30), cue("broken", .nan, .infinity),
        ])
        #expect(transcript.cue(at: time)?.text == text)
    }

    @Test func joinsCuesIntoParagraphs() {
        let transcript = Transcript(cues: [
            cue("It's", 0, 1, by: "Ada"), cue("", 1, 1, by: "Ada"), cue("Friday", 1, 2, by: "Ada"),
            cue(",", 2, 2, by: "Ada"),
            cue("at last.", 9, 10, by: "Ada"), cue("Well.", 15, 16, by: "Ada"), cue(".NET?", 16, 17, by: "Ada"),
            cue("No.", 17, 18, by: "Ben"),
        ])
        let paragraphs = transcript.paragraphs()
        #expect(paragraphs.map(\.text) == ["It's Friday, at last.", "Well. .NET?", "No."])
        #expect(paragraphs.map(\.startTime) == [0, 15, 17])
        #expect(paragraphs.map(\.speaker) == ["Ada", "Ada", "Ben"])
        #expect(paragraphs.map(\.cueIndices) == [0..<5, 5..<7, 7..<8])
    }

    @Test func cutsAWallOfTextBetweenSentences() {
        let text = (1...200).map { "This is sentence \($0)." }.joined(separator: " ")
        let paragraphs = Transcript(cues: [cue(text), cue("Another paragraph.")]).paragraphs().map(\.text)
        #expect(paragraphs.dropLast().joined(separator: " ") == text)
        #expect(paragraphs.allSatisfy { $0.count < 550 })
        #expect(paragraphs.allSatisfy { $0.hasSuffix(".") })
        #expect(paragraphs.last == "Another paragraph.")
    }

    @Test func writesWebVTT() {
        let transcript = Transcript(cues: [cue("Title"), cue("a --> <b> &\nc", 1.5, by: "A>B"), cue("End", 3723.0004)])
        let expected = """
            WEBVTT

            00:00:00.000 --> 00:00:00.000
            Title

            00:00:01.500 --> 01:02:03.000
            <v A&gt;B>a --&gt; &lt;b&gt; &amp; c

            01:02:03.000 --> 01:02:13.000
            End

            """
        #expect(transcript.webVTT() == expected)
        #expect(Transcript(cues: [cue("Untimed")]).webVTT() == nil)
    }

    @Test(arguments: 0..<30)
    func whatIsWrittenReadsBack(seed: Int) throws {
        var dice = Dice(seed: seed)
        let pieces = ["a", "NOTE", "-->", "<v X>", "&amp;", "12", "0:01", "é", "你", "{\\an8}", "Ada:"]
        let cues = (0..<20).map { index in
            let words = (0..<dice.roll(index == 0 ? 1...3 : 0...3)).map { _ in dice.pick(pieces) }
            let start = dice.roll(0...9_000_000)
            return cue(
                words.joined(separator: " "), Double(start) / 1000, Double(start + dice.roll(0...5000)) / 1000,
                by: index == 0 || dice.oneIn(2) ? dice.pick(pieces) : nil)
        }
        let transcript = Transcript(cues: cues)
        #expect(try FeedParser().parseTranscript(#require(transcript.webVTT()).data).transcript.cues == cues)
        #expect(try roundTrip(transcript) == transcript)
    }
}
