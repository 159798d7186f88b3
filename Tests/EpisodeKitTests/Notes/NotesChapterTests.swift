import EpisodeKit
import Foundation
import Testing

struct NotesChapterTests {
    private func chapters(in notes: String) -> [String] {
        ShowNotes(html: notes).chapters.map { "\(Int($0.startTime)) \($0.title ?? "")" }
    }

    @Test(arguments: [
        "00:00\nCasting off\n04:45\nThe bar\n12:30\nHome\nThanks for listening",
        "Topics\nCasting off\n[00:00]\nThe bar\n[04:45]\nHome\n[12:30]",
        "<p>Casting off<br>00:00</p><p>The bar<br>04:45</p><p>Home<br>12:30</p><p>Follow us</p>",
        "Casting off - 00:00, The bar - 04:45, Home - 12:30", "Casting off 00:00 / The bar 04:45 / Home 12:30",
        "Topics: 00:00 Casting off 04:45 The bar 12:30 Home",
        "0:00 - Casting off | 4:45 - The bar | 12:30 - Home",
        "Topics: Casting off (00:00), The bar (04:45), Home (12:30)",
        "⏱️ 00:00 Casting off ⏱️ 04:45 The bar ⏱️ 12:30 Home",
        "👩🏽‍✈️ 00:00 Casting off\nℹ️ 04:45 The bar\n3️⃣ 12:30 Home",
        "1. 00:00 Casting off\n2) 04:45 The bar\nChapter 3: 12:30 Home",
        "【00:00】Casting off\n（04:45）The bar\n１２：３０　Home",
        "Casting off 0:00\nThe bar 4:45\nHome 12:30",
        "00:00 Casting off\n50:00 Mistyped\n04:45 The bar\n12:30 Home",
        "00:00 Casting off\n04:45 The bar\n01:10 Mistyped\n12:30 Home",
        "Recorded at 19:30\n00:00 Casting off\n04:45 The bar\n12:30 Home\nReading: Acts 27:41\n20:00 CET next week",
        "00:00 Casting off\n04:45 The bar\n12:30 Home\n[00:00] A: Hello.\n[00:04] B: Hi.\n[00:09] A: Well?\n[00:15] B: Fine.",
    ])
    func findsTheLayoutsThatPeopleType(notes: String) {
        #expect(chapters(in: notes) == ["0 Casting off", "285 The bar", "750 Home"])
    }

    static let inventsNoneCases = [
        "Host (00:00):\nGood evening.\nGuest (02:04):\nThanks.",
        "[00:00] Ann: Hello\n[00:40] Ben: Hi\n[01:20] Ann: So\n[02:05] Ben: Yes",
        "00:00:00\nGood evening.\n00:00:31\nTonight we sail.\n00:01:02\nThe tide is high.",
        "[00:00] Ann: Hello there.\n[01:30] Ben: Thanks.\n[03:02] Ann: So tell me.",
        (0..<4).map { "[0\($0 * 2):00] " + String(repeating: "and so we talked \($0) ", count: 40) }.joined(
            separator: "\n"),
        "Recorded 2024-03-01 10:12:33\nPublished 2024-03-02 11:14:01",
        "Transcript:\n00:00 good evening\n05:00 tonight we sail",
        "Ann 00:00\nHello\nBen 03:10\nHi\nAnn 07:00\nSo\nBen 11:00\nYes",
        "Jonah 1:17\nMark 4:39\nActs 27:41", "Jonás 1:17\n1 Pedro 4:39", "Read Jonah 1:17, Mark 4:39 and Acts 27:41",
        "3:16 For God so loved the world\n3:17 For God sent not his Son",
        "18:00 Doors open\n19:30 Live show\n22:00 Close", "Doors 7:00 pm\nShow 8:30 p.m.",
        "7:15 am Breakfast\n9:47 AM Ferry",
        "She left at 5:30, was seen at 6:30 and again at 7:00.",
        "One (3:45)\nTwo (2:10)\nThree (4:01)\nFour (2:50)\nFive (3:20)\nSix (2:44)",
    ]

    @Test(arguments: inventsNoneCases)
    func inventsNone(notes: String) { #expect(chapters(in: notes) == []) }

    @Test(arguments: [
        ("Intro 01:05\nNews 05:30\nMail 20:10", 3),
        ("Intro 0:00\nMark 4:39\nJohn 27:41", 3),
        ("10:26 Ann: A film\n29:07 Ben: A book\n38:26 Ann: A play\n49:11 Ben: A song", 4),
        ("00:00 Intro\n05:00 Ad\n06:00 News\n20:00 Ad\n21:00 End", 5),
    ])
    func keepsListsThatOnlyResembleThose(notes: String, count: Int) { #expect(chapters(in: notes).count == count) }
}
