/// Collects diagnostics by byte offset. Lines are counted only at the end, so a faultless feed never pays for them.
struct DiagnosticLog {
    private struct Entry {
        var code: FeedDiagnostic.Code
        var offset: Int
        var message: String
    }

    private let capacity: Int
    private var entries: [Entry] = []
    /// How many were added, kept or not.
    private(set) var count = 0

    init(capacity: Int) { self.capacity = max(capacity, 0) }

    /// The message is built only if there is room for it.
    mutating func add(
        _ code: @autoclosure () -> FeedDiagnostic.Code, at offset: Int, _ message: @autoclosure () -> String
    ) {
        if count < capacity { addEvenIfFull(code(), at: offset, message()) } else { count += 1 }
    }

    /// For the one diagnostic that must not be crowded out by the others.
    mutating func addEvenIfFull(_ code: FeedDiagnostic.Code, at offset: Int, _ message: String) {
        entries.append(Entry(code: code, offset: offset, message: message))
        count += 1
    }

    /// Forgets all that was added since ``count`` had this value.
    mutating func rollBack(to earlierCount: Int) {
        count = earlierCount
        entries.removeLast(max(entries.count - earlierCount, 0))
    }

    /// The first diagnostics of all the logs, in document order. One that says that the document is cut short is
    /// always kept.
    static func merge(_ logs: [DiagnosticLog], in text: ByteSpan) -> (diagnostics: [FeedDiagnostic], omitted: Int) {
        let capacity = logs.first?.capacity ?? 0
        var entries = logs.flatMap(\.entries).sorted { $0.offset < $1.offset }
        if entries.count > capacity {
            let ending = entries.last { $0.code == .cutShort }
            entries = Array(entries.prefix(capacity))
            if let ending, capacity > 0 { entries[capacity - 1] = ending }
        }
        var lines = LineCounter(text)
        let diagnostics = entries.map {
            FeedDiagnostic(code: $0.code, line: lines.line(at: $0.offset), message: $0.message)
        }
        return (diagnostics, logs.map(\.count).reduce(0, +) - diagnostics.count)
    }
}

extension ByteSpan {
    /// The start of the text in quotes, on one line, for a message.
    var quoted: String {
        var end = min(count, 60)
        while end > 0, self[end].isUTF8Continuation { end -= 1 }
        let start = PlainText.singleLine(slice(0, end), decodingEntities: false) ?? ""
        return end < count ? "“\(start)…”" : "“\(start)”"
    }
}
