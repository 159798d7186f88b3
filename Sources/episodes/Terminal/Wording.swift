import EpisodeKit

/// `14,281`.
func grouped(_ count: Int) -> String {
    var digits = Array(String(count))
    for place in stride(from: digits.count - 3, to: 0, by: -3) { digits.insert(",", at: place) }
    return String(digits)
}

/// `1 episode` or `14,281 episodes`.
func counted(_ count: Int, _ noun: String) -> String { "\(grouped(count)) \(noun)\(count == 1 ? "" : "s")" }

extension String {
    var orUntitled: String { isEmpty ? "Untitled" : self }
}

extension RawRepresentable<String> {
    /// The start of an ID, which at this length is all but sure to name only one feed or episode.
    var shortText: String { String(rawValue.prefix(8)).withoutControlCharacters }
}
