import Foundation

extension Transcript {
    private static let lengthOfOpenLastCue: TimeInterval = 10

    /// The transcript as a [WebVTT](https://www.w3.org/TR/webvtt1/) file, with speakers as voices; nil unless it
    /// ``isTimed``.
    ///
    /// A cue without an end lasts until the next begins, or ten seconds if it is the last. One without a start takes
    /// no time, at the end of the cue before it.
    public func webVTT() -> String? {
        guard isTimed else { return nil }
        let spans = Dictionary(uniqueKeysWithValues: timeline.spans.map { ($0.cueIndex, $0) })
        var file = "WEBVTT\n"
        var end: TimeInterval = 0
        for (index, cue) in cues.enumerated() {
            let start = spans[index]?.start ?? end
            end = max(spans[index]?.end ?? end, start)
            if end == .infinity { end = min(start + Self.lengthOfOpenLastCue, Cue.validTimes.upperBound) }
            let voice = cue.speaker.map { "<v \(Self.escaped($0))>" } ?? ""
            file += "\n\(Self.timestamp(start)) --> \(Self.timestamp(end))\n"
            if !voice.isEmpty || !cue.text.isEmpty { file += voice + Self.escaped(cue.text) + "\n" }
        }
        return file
    }

    private static func timestamp(_ time: TimeInterval) -> String {
        let (seconds, milliseconds) = Int64((time * 1000).rounded()).quotientAndRemainder(dividingBy: 1000)
        let clock = [seconds / 3600, seconds / 60 % 60, seconds % 60].map { Timestamp.twoDigits(Int($0)) }
        return clock.joined(separator: ":") + "." + String(1000 + milliseconds).dropFirst()
    }

    private static func escaped(_ text: String) -> String {
        var escaped = ""
        for scalar in text.withoutControlCharacters.unicodeScalars {
            switch scalar {
            case "&": escaped += "&amp;"
            case "<": escaped += "&lt;"
            case ">": escaped += "&gt;"
            // Players that also read SRT take a brace for the start of a code.
            case "{": escaped += "&#123;"
            default: escaped.unicodeScalars.append(scalar)
            }
        }
        return escaped
    }
}
