import EpisodeService

// The options that several commands share.
extension Option {
    static let help = Option("--help", help: "Show this help.")
    static let version = Option("--version", help: "Show the version.")
    static let quiet = Option("--quiet", help: "Print no notes, diagnostics or progress; only errors.")
    static let database = Option(
        "--db", "PATH", help: "Use this index file. The default is $EPISODES_DB, else your data folder.")
    static let json = Option("--json", help: "Print JSON.")
    static let jobs = Option("--jobs", "N", help: "Work on N feeds at once.")
    static let maximumBytes = Option("--max-bytes", "N", help: "Refuse a larger file. The default is 536870912.")
    static let unknownElements = Option("--unknown-elements", help: "Keep the elements that no key covers.")
    static let undo = Option("--undo", help: "Take the mark away.")

    /// Every command accepts these.
    static let universal: [Option] = [.database, .quiet, .help, .version]
}
