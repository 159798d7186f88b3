import EpisodeBase
import Foundation

/// Writes notes out again from an allow-list. Nothing of the input's markup is copied, so however a browser would
/// have read the input, it reads the output as written here.
struct SafeHTML {
    private struct Attribute {
        let name: String
        let value: String
    }

    private static let allowedTags: Set = [
        "p", "br", "hr", "a", "img", "b", "strong", "i", "em", "u", "s", "sub", "sup", "small", "code", "pre",
        "blockquote", "ul", "ol", "li", "dl", "dt", "dd", "h1", "h2", "h3", "h4", "h5", "h6", "div", "figure",
        "figcaption", "table", "thead", "tbody", "tr", "th", "td",
    ]
    private static let voidTags: Set = [
        "area", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "wbr",
    ]
    private static let deepestNesting = 64

    private let baseURL: URL?
    private var output: [UInt8] = []
    /// From the outermost to the innermost.
    private var openTags: [String] = []

    private init(baseURL: URL?) { self.baseURL = baseURL }

    /// Whether HTML gives this element no content and no end tag.
    static func isVoid(_ name: String) -> Bool { voidTags.contains(name) }

    static func sanitize(_ notes: ShowNotes) -> String {
        var html = SafeHTML(baseURL: notes.baseURL)
        for event in NotesParser.events(of: notes) { html.add(event) }
        html.closeTags(downTo: 0)
        while html.output.last?.isSpace == true { html.output.removeLast() }
        return String(decoding: html.output.drop(while: \.isSpace), as: UTF8.self)
    }

    private mutating func add(_ event: NotesParser.Event) {
        switch event {
        case .text(let text) where openTags.contains("a"):
            write(escaping: text, isAttribute: false)
        case .text(let text):
            BareAddresses.pieces(of: text).forEach { write($0) }
        case .start(let name, let attributes):
            openTag(name, attributes)
        case .end(let name):
            if let depth = openTags.lastIndex(of: name) { closeTags(downTo: depth) }
        }
    }

    private mutating func write(_ piece: BareAddresses.Piece) {
        switch piece {
        case .text(let text):
            write(escaping: text, isAttribute: false)
        case .address(let text, let url):
            let depth = openTags.count
            openTag("a", HTMLFragment.Attributes(href: url.absoluteString))
            write(escaping: text, isAttribute: false)
            closeTags(downTo: depth)
        }
    }

    /// A tag that is not safe is dropped, and its text is kept.
    private mutating func openTag(_ name: String, _ attributes: HTMLFragment.Attributes) {
        guard Self.allowedTags.contains(name) else { return }
        guard openTags.count < Self.deepestNesting || Self.isVoid(name) else { return }
        guard let safeAttributes = safeAttributes(ofTag: name, attributes) else { return }

        write("<" + name)
        for attribute in safeAttributes {
            write(" \(attribute.name)=\"")
            write(escaping: attribute.value, isAttribute: true)
            write("\"")
        }
        write(">")
        if !Self.isVoid(name) { openTags.append(name) }
    }

    private mutating func closeTags(downTo depth: Int) {
        while openTags.count > depth {
            let name = openTags.removeLast()
            write("</\(name)>")
        }
    }

    /// Nil for a link or an image without a safe address.
    private func safeAttributes(ofTag name: String, _ attributes: HTMLFragment.Attributes) -> [Attribute]? {
        switch name {
        case "a":
            guard let url = resolve(attributes.href) else { return nil }
            guard url.isWebAddress || url.scheme?.lowercased() == "mailto" else { return nil }
            return [
                Attribute(name: "href", value: url.absoluteString),
                Attribute(name: "rel", value: "nofollow noopener noreferrer"),
            ]
        case "img":
            guard let url = resolve(attributes.src), url.isWebAddress else { return nil }
            return [
                Attribute(name: "src", value: url.absoluteString),
                Attribute(name: "alt", value: attributes.alt ?? ""),
                Attribute(name: "loading", value: "lazy"),
            ]
        default:
            return []
        }
    }

    private func resolve(_ address: String?) -> URL? {
        guard let address else { return nil }
        return URLReader.read(URLReader.unescaping(address), base: baseURL)
    }

    private mutating func write(_ markup: String) { output += markup.utf8 }

    private mutating func write(escaping text: String, isAttribute: Bool) {
        for byte in text.utf8 {
            switch byte {
            case "&": write("&amp;")
            case "<": write("&lt;")
            case ">": write("&gt;")
            case "\"" where isAttribute: write("&quot;")
            default: output.append(byte)
            }
        }
    }
}
