import Foundation

/// An episode's length, with the text that the feed gave for it.
package struct RunningTime: Sendable, Hashable {
    package private(set) var seconds: TimeInterval?
    /// Where a feed's text cannot be read, ``seconds`` is nil or comes from Media RSS.
    package private(set) var text: String?

    /// Takes both as they were read or stored.
    package init(seconds: TimeInterval? = nil, text: String? = nil) {
        self.seconds = seconds
        self.text = text
    }

    /// Any text is rewritten, so that it never gives the old length.
    mutating func set(seconds newSeconds: TimeInterval?) {
        guard newSeconds != seconds else { return }
        seconds = newSeconds
        if text != nil { text = newSeconds?.xmlText }
    }

    /// The length becomes what the text says. Removing the text leaves the length as it is.
    mutating func set(text newText: String?) {
        guard newText != text else { return }
        text = newText
        if let newText { seconds = DurationReader.seconds(in: newText) }
    }
}
