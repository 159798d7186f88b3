import EpisodeKit

/// Prints a short list as a table or as JSON.
struct ListPrinter {
    let console: Console
    let printsJSON: Bool

    func print(_ list: EpisodeList, noteIfEmpty: String? = nil) throws {
        if printsJSON {
            try console.write(list.data(as: .json))
        } else {
            try ListTable(console: console, noteIfEmpty: noteIfEmpty).consume(list)
        }
    }

    /// - Parameter kind: The key in the JSON, and the word for what has the names.
    func print(names: [String], as kind: String) throws {
        if printsJSON { return try console.write(JSONText.encode([kind: names])) }
        for name in names { try console.print(name.withoutControlCharacters) }
        if names.isEmpty { console.note("There are no \(kind).") }
    }
}
