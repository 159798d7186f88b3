import Foundation

/// Finds chapters in the lines of show notes.
enum TimestampChapters {
    private static let decoration = CharacterSet(charactersIn: " \t-–—:|•*·()[]>,.")
    private static let titleEdges = CharacterSet(charactersIn: " \t-–—:|•*·")

    /// The longest stretch of timestamp lines whose times rise.
    static func chapters(in text: String) -> [Chapter] {
        var best: [Chapter] = []
        var run: [Chapter] = []
        for chapter in text.split(separator: "\n").lazy.compactMap({ chapter(in: String($0)) }) {
            if let last = run.last, chapter.startTime <= last.startTime {
                if run.count > best.count { best = run }
                run = []
            }
            run.append(chapter)
        }
        if run.count > best.count { best = run }
        return best.count >= 2 ? best : []
    }

    private static func chapter(in line: String) -> Chapter? {
        line.withByteSpan { line in
            guard line.count <= 1000, let time = clock(in: line, from: 0) else { return nil }
            if isDecoration(line.slice(0, time.start)) {
                let until = clock(in: line, from: time.end).flatMap {
                    isDecoration(line.slice(time.end, $0.start)) ? $0 : nil
                }
                let titleStart = line.skipping(from: (until ?? time).end) {
                    $0 == ")" || $0 == "]" || $0 == "," || $0 == "."
                }
                var chapter = chapter(at: time.seconds, title: line.slice(titleStart))
                chapter?.endTime = until?.seconds
                return chapter
            }
            guard isDecoration(line.slice(time.end)) else { return nil }
            let isBracketed = line[time.start - 1] == "(" || line[time.start - 1] == "["
            return chapter(at: time.seconds, title: line.slice(0, time.start - (isBracketed ? 1 : 0)))
        }
    }

    private static func chapter(at seconds: TimeInterval, title: ByteSpan) -> Chapter? {
        let title = title.string.trimmingCharacters(in: titleEdges)
        let firstWord = title.prefix { $0.isLetter || $0 == "." }
        // "7:30 pm" is a time of day.
        guard !title.isEmpty, !["am", "pm", "AM", "PM", "a.m.", "p.m.", "Uhr"].contains(firstWord) else { return nil }
        return Chapter(startTime: seconds, title: title)
    }

    private static func isDecoration(_ text: ByteSpan) -> Bool {
        text.string.unicodeScalars.allSatisfy {
            decoration.contains($0) || $0.properties.generalCategory == .otherSymbol
        }
    }

    /// The first `m:ss` or `h:mm:ss` in the line.
    private static func clock(in line: ByteSpan, from offset: Int) -> (seconds: TimeInterval, start: Int, end: Int)? {
        var start = line.skipping(from: offset) { !$0.isDigit }
        while start < line.count {
            var end = line.skipping(from: start) { $0.isDigit }
            let leadingDigits = end - start
            var fields = 1
            while line[end] == ":", line[end + 1] &- 0x30 < 6, line[end + 2].isDigit, !line[end + 3].isDigit {
                (end, fields) = (end + 3, fields + 1)
            }
            if line[end] == ".", fields > 1, line[end + 1].isDigit { end = line.skipping(from: end + 1) { $0.isDigit } }
            if (2...3).contains(fields), leadingDigits <= 3, let seconds = DurationReader.read(line.slice(start, end)) {
                return (seconds, start, end)
            }
            start = line.skipping(from: end) { !$0.isDigit }
        }
        return nil
    }
}
