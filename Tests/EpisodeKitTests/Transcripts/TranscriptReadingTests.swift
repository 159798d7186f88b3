import EpisodeKit
import Foundation
import Testing

@testable import EpisodeTestSupport

struct TranscriptReadingTests {
    private func read(_ text: String) throws -> ParsedTranscript { try FeedParser().parseTranscript(text.data) }

    /// Each cue as `start-end speaker|text`.
    private func summary(_ text: String) throws -> [String] {
        try read(text).transcript.cues.map { cue in
            let times = [cue.startTime, cue.endTime].compactMap { $0 }.map { String(format: "%g", $0) }
            return "\(times.joined(separator: "-")) \(cue.speaker ?? "")|\(cue.text)"
        }
    }

    static let sameDialogue = [
        """
        WEBVTT - a title
        Kind: captions

        STYLE
        ::cue { color: red }

        intro
        00:01.500 --> 00:04.000 align:start
        <v.loud Zoë>Tea &amp; <i>cake</i>
        at four?</v>

        NOTE this --> is no cue

        1:02:03.250 --> 1:02:05.000
        <v Ben>Yes, <01:02:04.000>please.
        """,
        """
        1
        00:00:01,500 --> 00:00:04,000
        {\\an8}Zoë: Tea & <font color="red">cake</font>
        at four?

        2
        01:02:03,250-->01:02:05,000
        Ben: Yes, please.
        """,
        """
        {"version": "1.0.0", "segments": [
        {"speaker": "Zoë", "startTime": 1.5, "endTime": 4, "body": "Tea & cake at four?"},
        {"speaker": "Ben", "startTime": "3723.25", "endTime": 3725, "body": "Yes, please."}]}
        """,
        """
        {"text": "all of it", "speakers": {"spk_0": "Zoë", "spk_1": "Ben"}, "segments": [
        {"speakerLabel": "spk_0", "start": 1.5, "end": 4, "text": " Tea & cake at four?"},
        {"speakerLabel": "spk_1", "start": 3723.25, "end": 3725, "text": " Yes, please."}]}
        """,
        """
        [{"start": "00:00:01.5", "end": "00:00:04.000", "speaker": "1", "voice": "Zoë", "text": "Tea & cake at four?"},
        {"speaker": "Ben", "items": [{"start_ms": 3723250, "end_ms": 3725000, "text": "Yes, please."}]}]
        """,
        """
        {"utterances": [{"speaker": "Zoë", "start": 1500, "end": 4000, "text": "Tea & cake at four?"},
        {"speaker": "Ben", "start": 3723250, "end": 3725000, "text": "Yes, please."}]}
        """,
        """
        {"transcription": [{"timestamps": {"from": "00:00:01,500", "to": "00:00:04,000"}, "text": "Zoë: Tea & cake at four?"},
        {"timestamps": {"from": "01:02:03,250", "to": "01:02:05,000"}, "text": " [Ben]: Yes, please."}]}
        """,
        #"{"vtt": "WEBVTT\n\n1.5 --> 4.0\n<v Zoë>Tea & cake at four?\n\n3723.25 --> 3725.0\n<v Ben>Yes, please."}"#,
        """
        <?xml version="1.0"?>
        <pst:transcripts xmlns:pst="http://podlove.org/simple-transcripts" version="1.0">
        <pst:speech><pst:speaker>Zoë</pst:speaker>
        <pst:item start="00:00:01.500" end="00:00:04.000">Tea & cake at four?</pst:item></pst:speech>
        <pst:speech><pst:speaker>Ben</pst:speaker>
        <pst:item start="01:02:03.250" end="01:02:05.000"><![CDATA[Yes, please.]]></pst:item></pst:speech>
        </pst:transcripts>
        """,
    ]

    @Test(arguments: sameDialogue)
    func everyTimedFormatGivesTheSameCues(file: String) throws {
        #expect(try summary(file) == ["1.5-4 Zoë|Tea & cake at four?", "3723.25-3725 Ben|Yes, please."])
        #expect(try read(file).transcript.speakers == ["Zoë", "Ben"])
    }

    @Test(arguments: sameDialogue)
    func howAFileWasSavedMakesNoDifference(file: String) throws {
        let expected = try read(file).transcript
        var saved = ["\r\n", "\r", " \n", "\r\r\n"].map { file.replacingOccurrences(of: "\n", with: $0).data }
        saved += ["\u{FEFF}" + file, "\n\n" + file + "\n\n", file.replacingOccurrences(of: "\n\n", with: "\n\n\n")].map(
            \.data)
        saved += [String.Encoding.utf16, .utf16BigEndian, .windowsCP1252].compactMap { file.data(using: $0) }
        for data in saved { #expect(try FeedParser().parseTranscript(data).transcript == expected, "\(data.text)") }
    }

    @Test(arguments: [
        "<cite>Zoë:</cite><time>0:01</time><p>Tea &amp; cake?</p><p></p><cite>Ben:</cite>\n<time>1:02:03</time><p>Yes.</p>",
        "<!DOCTYPE html><html><head><title>T</title><style>p {}</style></head><body><p><b>Zoë</b> (00:01):<br>Tea &amp; cake?"
            + "</p><p>Ben&nbsp;(01:02:03):</p><p>Yes.</p></body></html>",
        "<p>0:01 </p><p>Zoë: Tea &amp; cake?</p><p></p><p>1:02:03</p><p>Ben: Yes.</p>",
        "00:00:01 Zoë: Tea &\ncake?\n\n01:02:03 Ben: Yes.", "[00:01] Zoë: Tea & cake?\n[1:02:03] Ben: Yes.",
        "Zoë  0:01\nTea & cake?\n\nBen  1:02:03\nYes.", "Zoë: [00:00:01] Tea & cake?\n\nBen: [01:02:03] Yes.",
        "Zoë:\n00:01\nTea & cake?\n\nBen:\n1:02:03\nYes.",
    ])
    func everyKindOfProseGivesTheSameCues(file: String) throws {
        #expect(try summary(file) == ["1 Zoë|Tea & cake?", "3723 Ben|Yes."])
    }

    @Test(arguments: [
        (
            "One\nline.\n\nAt 10:30 we left.\n\n11:15 was late.",
            [" |One line.", " |At 10:30 we left.", " |11:15 was late."]
        ),
        ("<laughs> Hello", [" |<laughs> Hello"]), ("[Music] Hello", [" |[Music] Hello"]),
        (#"{"text": "Hello"}"#, [" |Hello"]),
        ("<cite>Zoë:</cite><p>I read <cite>Emma</cite>.</p><p>Twice.</p>", [" Zoë|I read Emma.", " Zoë|Twice."]),
    ])
    func untimedTextKeepsItsParagraphs(file: String, cues: [String]) throws {
        #expect(try summary(file) == cues)
        #expect(try !read(file).transcript.isTimed)
    }

    @Test(arguments: [
        ("1\n0:01 --> 0:02\nOne\n2\n0:02 --> 0:03\n42\n\n3\n0:03 --> 0:04\nThree", ["One", "42", "Three"]),
        ("0:01 --> 0:02\n1984\n0:02 --> 0:03\nTwo", ["1984", "Two"]),
        (
            "1\n0:01 --> 0:02\nOne\n\nand more\n\n2\n0:02 --> 0:03\n\n3\n0:03 --> 0:04\nThree\n\n4",
            ["One and more", "", "Three"]
        ),
        (
            "WEBVTT\n\n0:01 --> 0:02\na <something> b < c, AT&T\n1 --> 2 is a step",
            ["a <something> b < c, AT&T 1 --> 2 is a step"]
        ),
        ("WEBVTT\n\n0:01 --> 0:02\nNOTE this", ["NOTE this"]),
    ])
    func tellsTextFromStructure(file: String, texts: [String]) throws {
        #expect(try read(file).transcript.cues.map(\.text) == texts)
        #expect(try read(file).diagnostics == [])
    }

    @Test(arguments: [
        "WEBVTT\n\n0:01 --> 0:02\nOne\n\n0:xx --> 0:03\nBad\n\n0:03 --> 0:04\nThree",
        "WEBVTT\n\n0:01 --> 0:02\nOne\n\n0:02 -> 0:03\nBad\n\n0:03 --> 0:04\nThree",
        "1\n0:01 --> 0:02\nOne\n\n2\n99999999999:00:00 --> 0:03\nBad\n\n3\n0:03 --> 0:04\nThree",
        "1\n0:01 --> 0:02\nOne\n\n\n2\nBad\n\n3\n0:03 --> 0:04\nThree",
        "[{\"start\": 1, \"text\": \"One\"},\n\n\n\n\n{\"start\": 1e999, \"text\": \"Bad\"}, {\"start\": 3, \"text\": \"Three\"}]",
        "[{\"start\": 1, \"text\": \"One\"},\n\n\n\n\n{\"start\": 2}, {\"start\": 3, \"text\": \"Three\"}]",
        "<transcripts><speech><item start='1'>One</item>\n\n\n\n\n<item start='x'>Bad</item><item start='3'>Three</item></speech></transcripts>",
    ])
    func aBadCueCostsNoOther(file: String) throws {
        let parsed = try read(file)
        #expect(parsed.transcript.cues.map(\.text) == ["One", "Three"])
        #expect(parsed.diagnostics.map(\.code) == [.skippedItem])
        #expect(parsed.diagnostics.map(\.line) == [6])
    }

    @Test func keepsTheFilesOrderAndDropsAnEndBeforeItsStart() throws {
        let file = "0:09 --> 0:08\nOne\n\n0:02 --> soon\nTwo"
        #expect(try summary(file) == ["9 |One", "2 |Two"])
        #expect(try read(file).diagnostics.map(\.code) == [.unreadableValue, .unreadableValue])
    }

    @Test func keepsWhatIsWholeOfJSONThatIsCutShort() throws {
        let parsed = try read(#"{"segments": [{"start": 1, "text": "One"}, {"start": 2, "text": "Tw"#)
        #expect(parsed.transcript.cues.map(\.text) == ["One"])
        #expect(!parsed.isComplete)
    }

    @Test(arguments: [
        (
            ["Ada: a", "b", "Dr. Ben Okri: c: d", "re: e", "What's it FUD: f", ">> Speaker 3: g", "Ada:"],
            "Ada Ada Dr. Dr. Dr. Speaker Ada"
        ),
        (["Note: a", "b", "c", "Warning: d", "e"], "- - - - -"),
        (["老庄：你好", "王老师：大家好", "我当时就跟他说：不行"], "老庄 王老师 王老师"),
        (["Guido van Rossum: a", "swyx: b", "Jo (she/her): c", "swyx: d", "swyx: e"], "Guido swyx Jo swyx swyx"),
        (["你好", "他说：好", "我说：好"], "- - -"),
    ])
    func tellsLabelsFromProse(texts: [String], speakers: String) throws {
        let cues = try read(texts.map { "0:01 --> 0:02\n\($0)\n\n" }.joined()).transcript.cues
        #expect(cues.map { $0.speaker?.split(separator: " ").first ?? "-" }.joined(separator: " ") == speakers)
    }

    @Test(arguments: [
        ("[00:01.000 --> 00:04.000]  One\n[00:04.000 --> 00:08.000]  Two", ["1-4 |One", "4-8 |Two"]),
        ("0:00:01.000,0:00:04.000\nOne\n\n0:00:04.000,0:00:08.000\nTwo", ["1-4 |One", "4-8 |Two"]),
        (
            "Ada: [00:00:01] One\n\nBen: Yeah. [00:01:00] Two\n\nBen: [00:02:00] Three",
            ["1 Ada|One", "1 Ben|Yeah.", "60 Ben|Two", "120 Ben|Three"]
        ),
        ("Ludwig van Beethoven  0:01\nOne\n\nbob (00:05.5)\nTwo", ["1 Ludwig van Beethoven|One", "5.5 bob|Two"]),
        ("Ada King:    00:01    One\nBen:    00:05    Two", ["1 Ada King|One", "5 Ben|Two"]),
        (
            "<table><tr><td>00:01</td><td>One</td></tr><tr><td>00:05</td><td>Two</td></tr></table>",
            ["1 |One", "5 |Two"]
        ),
        ("<p><cite>Ada</cite>: One</p>", [" Ada|One"]),
        ("0:01 --> 0:02\n<v Ada>Ready?</v>\n<v Ben>If a <b and c> d.</v>", ["1-2 Ada|Ready? Ben: If a <b and c> d."]),
        (
            "WEBVTT\n\n0:01 --> 0:02\n \nOne<00:01.5><c> two</c>\n\n0:02 --> 0:03\nOne two\n \n\n0:03 --> 0:04\nOne two\nthree",
            ["1-2 |One two", "2-3 |", "3-4 |three"]
        ),
        (#"{"utterances": [{"start": 61.5, "end": 64, "text": "One"}]}"#, ["61.5-64 |One"]),
        (#"[{"start": 250, "end": 2650, "confidence": 0.9, "text": "One"}]"#, ["0.25-2.65 |One"]),
        (#"{"text": "One", "chunks": [{"timestamp": [1, null], "text": " One"}]}"#, ["1 |One"]),
        (#"{"text": "One", "words": [{"start": -0.02, "end": 1, "word": "One"}]}"#, ["0-1 |One"]),
        (#"{"cues": [{"startSeconds": 1, "endSeconds": 2, "speaker": "Ada", "text": "One"}]}"#, ["1-2 Ada|One"]),
    ])
    func readsWhatRecognisersAndEditorsWrite(file: String, cues: [String]) throws {
        #expect(try summary(file) == cues)
    }

    @Test(arguments: [("```json\n", "\n```\n"), ("// Exported today\r\n", ""), ("Warning: no cache\n\n", "\n")])
    func jsonIsFoundBehindOtherText(before: String, after: String) throws {
        let json = "{\n \"segments\": [{\"startTime\": 1, \"endTime\": 2, \"body\": \"One\"}]}"
        let parsed = try read(before + json + after)
        #expect(try parsed.transcript == read(json).transcript)
        #expect(parsed.diagnostics.first?.code == .junk)
        #expect(try read(before + "{\"Hello\", she said}").transcript.cues.last?.text.hasSuffix("she said}") == true)
    }

    @Test func aVoiceCoversOnlyItsOwnCue() throws {
        #expect(try summary("0:01 --> 0:02\n<v Ada>One\n\n0:02 --> 0:03\nTwo") == ["1-2 Ada|One", "2-3 |Two"])
    }

    @Test(arguments: [
        (" \n", "the file is empty"), ("WEBVTT\n", "the transcript has no text"), (#"{"segments": []}"#, "has no text"),
        (#"{"error": "denied"}"#, "this is JSON, but not a transcript"), (rss([Item(1)]), "whose root is “rss”"),
        ("<Error><Code>AccessDenied</Code></Error>", "whose root is “error”"), ("ID3\u{4}\0\0", "but a media file"),
        ("\u{1}\u{2}\u{3}\u{4}", "binary data"), ("WEBVTT\n\nx --> y\nText", "line 3: no cue can be read"),
    ])
    func refusesWhatIsNoTranscriptAndNamesTheFile(text: String, cause: String) async throws {
        let scratch = Scratch()
        let file = try scratch.write(text, to: "a.vtt")
        let error = try #require(await failure(FeedError.self) { try FeedParser().parseTranscript(contentsOf: file) })
        #expect(error.description.hasPrefix(file.path))
        #expect(error.description.contains(cause))
    }

    @Test func refusesInputPastItsLimits() async throws {
        var parser = FeedParser()
        #expect(
            await failure(FeedError.self) { try parser.parseTranscript("a\n".times(1_000_001).data) }?.code
                == .limitExceeded)
        parser.limits.maximumTranscriptBytes = 5
        #expect(try parser.parseTranscript("Hello".data).transcript.cues.count == 1)
        #expect(await failure(FeedError.self) { try parser.parseTranscript("Hello!".data) }?.code == .limitExceeded)
    }
}
