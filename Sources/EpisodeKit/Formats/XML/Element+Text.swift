import Foundation

// An element's text as a title or a name, by what the element says of it.
extension Element {
    /// What an Atom element, or a Media RSS title or description, says that its text is.
    enum TextType {
        case plain, html
        /// Plain by the specification, but many publishers put HTML in it all the same.
        case unstated
    }

    var textType: TextType {
        let type = self["type"]
        if type.isEmpty { return .unstated }
        let isPlain = ["text", "plain"].contains(type.lowercasedString) || type.hasIgnoringCase("text/plain", at: 0)
        return isPlain ? .plain : .html
    }

    /// Atom 0.3 says so with `mode`. In Atom 1.0, content is Base64 unless its media type is text or XML.
    private var isBase64: Bool {
        if self["mode"].equalsIgnoringCase("base64") { return true }
        let type = self["type"].lowercasedString
        return tag == .atomContent && self["mode"].isEmpty && type.contains("/") && !type.hasPrefix("text/")
            && !type.contains("xml")
    }

    /// Nil unless the element says that it is Base64, and is.
    var decodedBase64: Data? { isBase64 ? Data(base64Encoded: Data(text.buffer.filter { !$0.isSpace })) : nil }

    /// The text as a title: on one line, with entities decoded and without formatting tags.
    var plainText: String? { PlainText.withoutFormatting(text) }

    /// An attribute as a title.
    func plainText(_ attribute: StaticString) -> String? { PlainText.withoutFormatting(self[attribute]) }

    /// As ``plainText``, for Atom, which says what its text is.
    var atomPlainText: String? {
        guard let decoded = decodedBase64 else { return atomPlainText(from: text) }
        return String(data: decoded, encoding: .utf8)?.withByteSpan(atomPlainText(from:))
    }

    private func atomPlainText(from text: ByteSpan) -> String? {
        switch textType {
        case .unstated: PlainText.withoutFormatting(text)
        case .html where !hasChildren:
            PlainText.singleLine(of: ShowNotes(html: text.string).plainText, decodingEntities: false)
        case .plain, .html: PlainText.singleLine(text)
        }
    }

    /// The name in an element such as `author`. That is its text, unless it has a `name` inside in any vocabulary.
    var personName: String? {
        guard hasChildren else { return plainText }
        var name: String?
        var hasOwnText = false
        walk { content in
            switch content {
            case .start(let inner) where inner.name.local.equalsIgnoringCase("name"): name.fill(inner.plainText)
            case .text(let text, depth: 0) where !text.trimmed.isEmpty: hasOwnText = true
            default: break
            }
        }
        if name != nil || hasOwnText { return name ?? plainText }

        // The children are then the parts of a name, or an e-mail address alone.
        let parts = children.filter { child in
            ["name", "first", "last", "given", "family"].contains(where: child.name.local.lowercasedString.hasSuffix)
        }.compactMap(\.plainText)
        return parts.isEmpty ? children.lazy.compactMap(\.plainText).first : parts.joined(separator: " ")
    }
}
