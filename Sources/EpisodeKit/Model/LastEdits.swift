/// An episode holds its length and its media twice: as the feed wrote them, and as they are used. When a program has
/// changed one of the two, this says which, so that written RSS shows the change.
///
/// It is no part of the episode's value: it is not encoded, and all are equal.
struct LastEdits: Sendable, Hashable {
    /// Whether `iTunesDuration` was set after `duration`.
    var setDurationText = false
    /// Whether `enclosures` was set after `enclosureURL`, its length and its type.
    var setEnclosures = false

    static func == (left: LastEdits, right: LastEdits) -> Bool { true }

    func hash(into hasher: inout Hasher) {}
}
