import Foundation

/// One thing that a listener can set on an episode or a feed. Each field has its own time, so that a star from one
/// device and a position from another both survive.
struct ListenerField: RawRepresentable, Hashable, Sendable, SQLConvertible {
    /// The name in the file, which never changes.
    let rawValue: String

    static let isPlayed = ListenerField(rawValue: "isPlayed")
    static let position = ListenerField(rawValue: "position")
    static let isStarred = ListenerField(rawValue: "isStarred")
    static let lastHeardAt = ListenerField(rawValue: "lastHeardAt")
    static let finishedAt = ListenerField(rawValue: "finishedAt")
    /// Whether the listener has taken the episode out of the inbox.
    static let isDismissed = ListenerField(rawValue: "isDismissed")

    static let isSubscribed = ListenerField(rawValue: "isSubscribed")
    /// A feed's position in the library's order.
    static let feedPosition = ListenerField(rawValue: "feedPosition")
}

/// A value that a listener gave a field, with when and where.
struct ListenerChange: Hashable, Sendable {
    var field: ListenerField
    var value: SQLValue
    /// Nil for what was set before the index kept times.
    var time: Date?
    var device: String

    /// The later change wins. A tie goes by the device's name, so that every device decides alike.
    func overrides(_ other: ListenerChange) -> Bool {
        (time ?? .distantPast, device) > (other.time ?? .distantPast, other.device)
    }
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
