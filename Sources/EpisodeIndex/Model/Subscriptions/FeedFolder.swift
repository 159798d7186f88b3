import EpisodeKit

/// A folder of subscriptions. It exists for as long as it has a feed. A string literal is a folder at the top level.
public struct FeedFolder: Sendable, Hashable, Comparable, Codable, ExpressibleByStringLiteral, CustomStringConvertible {
    /// No name has a control character, so this one can end each in a stored key.
    private static let terminator: Character = "\u{1F}"

    /// The names from the outermost folder to this one.
    public let path: [String]

    /// Control characters in a name become spaces, and empty names are left out.
    public init(path: [String]) { self.path = path.map(\.withoutControlCharacters).filter { !$0.isEmpty } }

    /// A folder at the top level. A slash is part of its name.
    public init(stringLiteral name: String) { self.init(path: [name]) }

    /// The path with slashes, such as `News/Local`.
    public var description: String { path.joined(separator: "/") }

    /// A folder comes before those in it.
    public static func < (left: FeedFolder, right: FeedFolder) -> Bool {
        left.path.lexicographicallyPrecedes(right.path)
    }

    /// Decodes the path.
    public init(from decoder: any Decoder) throws { self.init(path: try [String](from: decoder)) }

    /// Encodes the path.
    public func encode(to encoder: any Encoder) throws { try path.encode(to: encoder) }

    init(storedKey: String) { self.init(path: storedKey.split(separator: Self.terminator).map(String.init)) }

    /// The key of a folder begins with that of the one that it is in.
    var storedKey: String { path.map { $0.precomposedStringWithCanonicalMapping + String(Self.terminator) }.joined() }
}
