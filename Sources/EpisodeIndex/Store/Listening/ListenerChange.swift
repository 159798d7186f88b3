import Foundation

/// One thing that a listener can set on an episode or a feed. Each field has its own time, so that a star from one
/// device and a position from another both survive.
package struct ListenerField: RawRepresentable, Hashable, Sendable, SQLConvertible {
    /// The name in the file, which never changes.
    package let rawValue: String

    package init(rawValue: String) { self.rawValue = rawValue }

    package static let isPlayed = ListenerField(rawValue: "isPlayed")
    package static let position = ListenerField(rawValue: "position")
    static let isStarred = ListenerField(rawValue: "isStarred")
    package static let lastHeardAt = ListenerField(rawValue: "lastHeardAt")
    package static let finishedAt = ListenerField(rawValue: "finishedAt")
    /// Whether the listener has taken the episode out of the inbox.
    static let isDismissed = ListenerField(rawValue: "isDismissed")

    package static let isSubscribed = ListenerField(rawValue: "isSubscribed")
    /// A feed's position in the library's order.
    static let feedPosition = ListenerField(rawValue: "feedPosition")
    /// Where a feed's address has moved to; see ``MoveLog``.
    static let movedTo = ListenerField(rawValue: "movedTo")
}

/// A value that a listener gave a field, with when and where.
struct ListenerChange: Hashable, Sendable {
    var field: ListenerField
    var value: SQLValue
    /// Nil for what was set before the index kept times.
    var time: Date?
    var device: String

    /// The later change wins. So that every device decides alike, a tie goes to the greater value, such as the further
    /// position, and then by the device's name.
    func overrides(_ other: ListenerChange) -> Bool {
        guard time == other.time else { return time ?? .distantPast > other.time ?? .distantPast }
        return (number, text, device) > (other.number, other.text, other.device)
    }

    private var number: Double { value == .null ? -.infinity : Double(sqlValue: value) ?? .infinity }
    private var text: String { String(sqlValue: value) ?? "" }
}

extension ListenerChange {
    init(_ row: SQLRow) throws {
        field = try row.required("field")
        value = try row.required("value")
        time = row["changed_at"]
        device = try row.required("device")
    }

    var columns: SQLColumns { ["field": field, "value": value, "changed_at": time, "device": device] }
}

/// What a change is about.
enum ChangeSubject: Hashable, Sendable {
    case episode(RowKey, feed: RowKey)
    case feed(RowKey)
    /// An episode or a feed that the library does not have. The change waits for it.
    case absent(PortableKey)

    /// The library itself, for what belongs to no feed. Its key names none, and so is the same in every library.
    static let library = ChangeSubject.absent(PortableKey())
}
