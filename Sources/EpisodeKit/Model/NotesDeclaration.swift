import Foundation

/// What a feed says of one of its notes fields, beyond the text. It is kept only where it changes what is shown.
struct NotesDeclaration: Sendable, Hashable, Codable {
    /// Whether nothing in the text is a tag or an entity.
    var isPlainText = false
    /// The `xml:base` in force.
    var baseURL: URL?

    /// Nil for a text that is shown the same without a declaration.
    init?(for text: String, isPlainText: Bool, baseURL: URL? = nil) {
        if isPlainText {
            guard text.utf8.contains(UInt8(ascii: "<")) || PlainText.decodingEntities(in: text) != text else {
                return nil
            }
            self.isPlainText = true
        } else {
            guard let baseURL, !baseURL.isTooLongToRepeat, TagScanner.findsTag(in: text, where: \.hasAttributes) else {
                return nil
            }
            self.baseURL = baseURL
        }
    }
}

/// A notes field as a reader finds it.
struct DeclaredNotes {
    var text: String
    var declaration: NotesDeclaration?
}

extension PodcastEpisode {
    mutating func setNotes(description: DeclaredNotes?, content: DeclaredNotes?) {
        self.description = description?.text
        contentEncoded = content?.text
        if let declaration = description?.declaration { details.descriptionDeclaration = declaration }
        if let declaration = content?.declaration { details.contentDeclaration = declaration }
    }
}

extension ShowNotes {
    /// - Parameter link: The base of relative links, unless the feed declares another.
    init?(field text: String?, declared declaration: NotesDeclaration? = nil, link: URL?) {
        guard let text else { return nil }
        self.init(html: text, baseURL: declaration?.baseURL ?? link)
        isPlainText = declaration?.isPlainText ?? false
    }
}
