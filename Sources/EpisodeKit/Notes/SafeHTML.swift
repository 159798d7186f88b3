import Foundation

/// Writes notes out again from an allow-list. Nothing of the input's markup is copied, so however a browser would
/// have read the input, it reads the output as written here.
enum SafeHTML {
    private static let allowed: Set = [
        "p", "br", "hr", "a", "img", "b", "strong", "i", "em", "u", "s", "sub", "sup", "small", "code", "pre",
        "blockquote", "ul", "ol", "li", "dl", "dt", "dd", "h1", "h2", "h3", "h4", "h5", "h6", "div", "figure",
        "figcaption", "table", "thead", "tbody", "tr", "th", "td",
    ]
    private static let voidTags: Set = [
        "area", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "wbr",
    ]
    private static let deepestNesting = 64

    static func isVoid(_ name: String) -> Bool { voidTags.contains(name) }

    static func sanitize(_ notes: ByteSpan, baseURL: URL?) -> String {
        var html = ByteBuffer(capacity: notes.count + 16)
        var open: [String] = []
        func write(_ markup: String) { markup.withByteSpan { html.append($0) } }
        func close(downTo depth: Int) {
            while open.count > depth { write("</\(open.removeLast())>") }
        }
        NotesParser.parse(notes) { event in
            switch event {
            case .text(let text):
                html.append(escaping: text, quotes: false)
            case .start(let name, let attributes):
                guard allowed.contains(name), open.count < deepestNesting || isVoid(name),
                    let kept = safeAttributes(of: name, attributes, baseURL: baseURL)
                else { return }
                write("<" + name)
                for (key, value) in kept {
                    write(" \(key)=\"")
                    value.withByteSpan { html.append(escaping: $0, quotes: true) }
                    write("\"")
                }
                write(">")
                if !isVoid(name) { open.append(name) }
            case .end(let name):
                if let depth = open.lastIndex(of: name) { close(downTo: depth) }
            }
        }
        close(downTo: 0)
        return html.span.trimmed.string
    }

    /// Nil drops the tag and keeps its text.
    private static func safeAttributes(of tag: String, _ attributes: HTMLParser.Attributes, baseURL: URL?) -> [(
        String, String
    )]? {
        switch tag {
        case "a":
            guard let url = attributes["href"].flatMap({ URLReader.read($0, base: baseURL) }),
                url.isWebAddress || url.scheme?.lowercased() == "mailto"
            else { return nil }
            return [("href", url.absoluteString), ("rel", "nofollow noopener noreferrer")]
        case "img":
            guard let url = attributes["src"].flatMap({ URLReader.read($0, base: baseURL) }), url.isWebAddress else {
                return nil
            }
            return [("src", url.absoluteString), ("alt", attributes["alt"] ?? ""), ("loading", "lazy")]
        default:
            return []
        }
    }
}
