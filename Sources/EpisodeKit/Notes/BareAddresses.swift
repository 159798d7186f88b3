import EpisodeBase
import Foundation

/// Finds the web addresses that are typed in a text, without the punctuation of the sentence around them.
enum BareAddresses {
    enum Piece {
        case text(String)
        case address(String, URL)
    }

    private typealias Text = ArraySlice<Unicode.Scalar>

    private static let beginnings = ["https://", "http://", "www."].map { Array($0.unicodeScalars) }
    private static let delimiters = Set("<>\"`|\\^".unicodeScalars)
    /// An address may hold these, but at its end they belong to the sentence.
    private static let trailingPunctuation = Set(".,;:!?'*".unicodeScalars)
    private static let openingBrackets: [Unicode.Scalar: Unicode.Scalar] = [")": "(", "]": "[", "}": "{"]

    /// The whole text, in order.
    static func pieces(of text: String) -> [Piece] {
        guard mayHaveAddress(text) else { return [.text(text)] }
        let scalars = Array(text.unicodeScalars)
        var pieces: [Piece] = []
        var endOfLastPiece = 0
        var position = 0
        while position < scalars.count {
            guard let beginningLength = lengthOfBeginning(in: scalars, at: position) else {
                position += 1
                continue
            }
            let typed = address(startingWith: scalars[position...])
            if typed.count > beginningLength, let url = url(for: typed, beginningLength: beginningLength) {
                pieces += [.text(String(scalars[endOfLastPiece..<position])), .address(String(typed), url)]
                endOfLastPiece = typed.endIndex
            }
            position = max(typed.endIndex, position + 1)
        }
        return pieces + [.text(String(scalars[endOfLastPiece...]))]
    }

    private static func mayHaveAddress(_ text: String) -> Bool {
        text.utf8.contains(UInt8(ascii: ".")) || text.utf8.contains(UInt8(ascii: "/"))
    }

    private static func lengthOfBeginning(in text: [Unicode.Scalar], at position: Int) -> Int? {
        guard ["h", "H", "w", "W"].contains(text[position]) else { return nil }
        let beginning = beginnings.first { beginning in
            text[position...].starts(with: beginning) { $0.isASCII && UInt8($0.value).lowercased == UInt8($1.value) }
        }
        guard let beginning, position > 0, beginning.last == "." else { return beginning?.count }
        // Neither "awww.that" nor "me@www.example.com" is an address.
        let before = text[position - 1]
        let isInWord = before.isASCII && (UInt8(before.value).isLetterOrDigit || "@/-".unicodeScalars.contains(before))
        return isInWord ? nil : beginning.count
    }

    private static func address(startingWith text: Text) -> Text {
        var end = text.startIndex
        var openBrackets: [Unicode.Scalar] = []
        while end < text.endIndex, continuesAddress(text[end], after: text[max(end - 1, text.startIndex)]) {
            if text[end] == ",", text[(end + 1)...].starts(with: "http".unicodeScalars) { break }
            if let opening = openingBrackets[text[end]] {
                // A bracket that the address has not opened closes one around it.
                guard openBrackets.popLast() == opening else { break }
            } else if openingBrackets.values.contains(text[end]) {
                openBrackets.append(text[end])
            }
            end += 1
        }
        var address = text[..<end]
        while let last = address.last, trailingPunctuation.contains(last) || openingBrackets.values.contains(last) {
            address.removeLast()
        }
        return address.suffix(2).elementsEqual("'s".unicodeScalars) ? address.dropLast(2) : address
    }

    private static func continuesAddress(_ scalar: Unicode.Scalar, after previous: Unicode.Scalar) -> Bool {
        if scalar.isASCII { return scalar > " " && scalar != "\u{7F}" && !delimiters.contains(scalar) }
        guard scalar.properties.isAlphabetic || scalar.properties.isDiacritic else { return false }
        // Chinese, Japanese, Korean and Thai go on after an address with no space. Their letters are part of it
        // only where a name can begin, as in "/wiki/東京".
        let needsNoSpace = scalar >= "\u{2E80}" || ("\u{E00}"..."\u{EFF}").contains(scalar)
        return !needsNoSpace || !previous.isASCII || "/=#".unicodeScalars.contains(previous)
    }

    private static func url(for typed: Text, beginningLength: Int) -> URL? {
        // "www.example" is not yet a host.
        let lacksScheme = typed[typed.startIndex + beginningLength - 1] == "."
        guard !lacksScheme || typed.dropFirst(beginningLength).contains(".") else { return nil }
        let url = URLReader.read((lacksScheme ? "http://" : "") + String(typed), base: nil)
        return url?.isWebAddress == true ? url : nil
    }
}

extension String {
    init(_ scalars: ArraySlice<Unicode.Scalar>) { self.init(String.UnicodeScalarView(scalars)) }
}
