import EpisodeService

extension Arguments {
    /// Applies those of the controls' options that were given.
    /// - Throws: `UsageError` for a value that cannot be read, or for opposite flags.
    func apply<Target>(_ controls: [Control<Target>], to target: inout Target) throws {
        for control in controls {
            try requireAtMostOne(of: control.options.map(\.option).filter(\.isFlag))
            for bound in control.options {
                for text in all(bound.option) {
                    let isValid = bound.apply(text, &target)
                    if !isValid { throw UsageError(bound.option, takes: bound.wanted, not: text) }
                }
            }
        }
    }
}

extension Option {
    /// The options of some controls, for a command to accept.
    static func all<Target>(of controls: [Control<Target>]) -> [Option] { controls.flatMap(\.options).map(\.option) }
}
