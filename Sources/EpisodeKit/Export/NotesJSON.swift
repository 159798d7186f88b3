import Foundation

/// A feed's or an episode's JSON with one more key, `notes`, which gives other languages what ``ShowNotes`` gives Swift.
package struct WithNotes<Value: Encodable>: Encodable {
    private enum CodingKeys: CodingKey { case notes }

    private struct Notes: Encodable {
        let text: String
        let html: String
        /// Optional, so that it is written even when it is empty; see CodingDefaults.swift.
        let chapters: [NotesChapter]?
    }

    private struct NotesChapter: Codable, Equatable {
        let startTime: TimeInterval
        let endTime: TimeInterval?
        let title: String?
    }

    private let value: Value
    private let notes: ShowNotes?

    /// - Parameter notes: Nil leaves the key out.
    package init(_ value: Value, notes: ShowNotes?) {
        self.value = value
        self.notes = notes
    }

    package func encode(to encoder: any Encoder) throws {
        try value.encode(to: encoder)
        guard let notes else { return }
        let text = notes.plainText
        let chapters = TimestampChapters.chapters(in: text).map {
            NotesChapter(startTime: $0.startTime, endTime: $0.endTime, title: $0.title)
        }
        var container = encoder.container(keyedBy: CodingKeys.self)
        try container.encode(Notes(text: text, html: notes.safeHTML, chapters: chapters), forKey: .notes)
    }
}
