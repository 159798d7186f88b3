/// Works out what an element's name means, once for each distinct name in a document.
struct Vocabulary {
    struct Meaning {
        var tag: Tag
        var namespace: XMLNamespace
    }

    /// What a name without a prefix belongs to.
    private let defaultNamespace: XMLNamespace
    /// Feeds put all sorts of default namespaces on their root, and still mean RSS or Atom. Only RDF is exact.
    private let ignoresRootNamespace: Bool
    private var ignoredURI: String?
    private var hasSeenRoot = false
    private var undeclaredPrefixes: Set<String> = []
    private var known = NameTable<Meaning>()

    init(format: XMLRoot.Format) {
        defaultNamespace =
            switch format {
            case .rss, .rdf: .rss
            case .atom: .atom
            case .opml: .opml
            case .transcript: .other
            }
        ignoresRootNamespace = format != .rdf
    }

    mutating func meaning(of name: InternedName, at offset: Int, log: inout DiagnosticLog) -> Meaning {
        if let meaning = known.value(for: name) { return meaning }
        let namespace = namespace(of: name, at: offset, log: &log)
        let meaning = Meaning(tag: Tag(namespace: namespace, name: name.local), namespace: namespace)
        known.insert(meaning, for: name)
        return meaning
    }

    private mutating func namespace(of name: InternedName, at offset: Int, log: inout DiagnosticLog) -> XMLNamespace {
        let prefix = name.prefix?.lowercasedString
        let uri = name.uri?.string
        if !hasSeenRoot, prefix == nil, ignoresRootNamespace { ignoredURI = uri }
        hasSeenRoot = true

        let isIgnored = prefix == nil && uri == ignoredURI
        if let uri, !isIgnored { return XMLNamespace(uri: uri, prefix: prefix) }
        guard let prefix else { return defaultNamespace }
        if undeclaredPrefixes.insert(prefix).inserted {
            log.add(.undeclaredPrefix, at: offset, "the prefix “\(prefix)” is not declared")
        }
        return XMLNamespace(undeclaredPrefix: prefix)
    }
}
