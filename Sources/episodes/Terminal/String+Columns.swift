extension String {
    /// How many of a terminal's columns the text takes.
    var columns: Int { utf8.allSatisfy { $0 < 0x80 } ? utf8.count : reduce(0) { $0 + $1.columns } }

    func padded(to width: Int, alignsRight: Bool = false) -> String {
        let padding = String(repeating: " ", count: Swift.max(width - columns, 0))
        return alignsRight ? padding + self : self + padding
    }

    /// Cut, with an ellipsis, to at most `width` columns.
    func fitted(to width: Int?) -> String {
        guard let width, columns > width else { return self }
        var used = 1
        let head = prefix {
            used += $0.columns
            return used <= width
        }
        return width > 0 ? head + "…" : ""
    }
}

extension Character {
    /// East Asian scripts and emoji are two columns wide. See https://www.unicode.org/reports/tr11/.
    fileprivate var columns: Int {
        guard let first = unicodeScalars.first else { return 0 }
        if first.properties.isEmojiPresentation || unicodeScalars.contains("\u{FE0F}") { return 2 }
        switch first.value {
        case 0x1100...0x115F, 0x2E80...0x303E, 0x3041...0x4DBF, 0x4E00...0xA4CF, 0xAC00...0xD7A3, 0xF900...0xFAFF,
            0xFE30...0xFE6F, 0xFF01...0xFF60, 0xFFE0...0xFFE6, 0x20000...0x3FFFD:
            return 2
        default:
            return unicodeScalars.count {
                ![.nonspacingMark, .enclosingMark, .format].contains($0.properties.generalCategory)
            }
        }
    }
}
