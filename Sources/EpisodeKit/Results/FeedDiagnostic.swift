/// Something that was repaired, assumed or skipped while a document was read.
public struct FeedDiagnostic: Sendable, Hashable, Codable, CustomStringConvertible {
    /// The kind of fault.
    public var code: Code
    /// The line of the document, from 1.
    public var line: Int
    /// What happened, in English. It may quote the feed, and its wording may change between releases.
    public var message: String

    /// Creates a diagnostic of your own, as for a test or a preview.
    public init(code: Code, line: Int, message: String) {
        self.code = code
        self.line = line
        self.message = message
    }

    /// The line and the message.
    public var description: String { "line \(line): \(message)" }

    /// A kind of fault. Later releases may add more.
    public struct Code: RawRepresentable, Sendable, Hashable, Codable {
        /// The code's name in JSON.
        public var rawValue: String
        /// Accepts any name, so that JSON from a later release still decodes.
        public init(rawValue: String) { self.rawValue = rawValue }

        /// The bytes are not in the declared encoding.
        public static let wrongEncoding = Code(rawValue: "wrongEncoding")
        /// There is other text before or after the document.
        public static let junk = Code(rawValue: "junk")
        /// A `&`, `<` or `]]>` is not escaped.
        public static let unescapedCharacter = Code(rawValue: "unescapedCharacter")
        /// An entity is not one of XML's five.
        public static let undefinedEntity = Code(rawValue: "undefinedEntity")
        /// A character, or a reference to one, is not allowed in XML.
        public static let invalidCharacter = Code(rawValue: "invalidCharacter")
        /// A tag's syntax is wrong.
        public static let malformedTag = Code(rawValue: "malformedTag")
        /// Start and end tags do not pair up.
        public static let unbalancedTag = Code(rawValue: "unbalancedTag")
        /// A prefix has no namespace declaration.
        public static let undeclaredPrefix = Code(rawValue: "undeclaredPrefix")
        /// A value could not be read, and is nil.
        public static let unreadableValue = Code(rawValue: "unreadableValue")
        /// A value is ambiguous, and one reading was chosen.
        public static let ambiguousValue = Code(rawValue: "ambiguousValue")
        /// An entry was left out, such as a private video or a cue without times.
        public static let skippedItem = Code(rawValue: "skippedItem")
        /// The document ends early.
        public static let cutShort = Code(rawValue: "cutShort")
    }
}
