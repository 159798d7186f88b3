import EpisodeService

extension Option {
    static let notes = Option("--notes", help: "For JSON: add the notes as text, as safe HTML and as chapters.")
}

extension Arguments {
    /// Whether `--notes` was given.
    /// - Throws: `UsageError` if the output is not JSON.
    func wantsDisplayNotes() throws -> Bool {
        if has(.notes), !has(.json) { throw UsageError("--notes goes with --json") }
        return has(.notes)
    }
}
