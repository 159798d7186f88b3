import Foundation

/// The one way in which a listener's state is written.
///
/// A change goes into the `changes` table with its time and device, and from there into the table that queries read.
/// The log keeps only the latest change to each field, so a player that saves its position every few seconds does not
/// make it grow.
struct ChangeLog {
    private let db: Connection
    private let device: String

    init(db: Connection) throws {
        guard let device: String = try db.value("SELECT value FROM settings WHERE name = 'device'") else {
            throw DamagedRow()
        }
        self.db = db
        self.device = device
    }

    /// Stores what the listener has just done on this device. Setting a field to the value that it has is no change.
    func set(_ field: ListenerField, to value: some SQLConvertible, for subject: ChangeSubject) throws {
        let previous = try latestChange(to: field, of: subject)
        guard value.sqlValue != previous?.value ?? PlaybackTable.initialValue(of: field) else { return }
        var time = Date()
        // What the listener does now wins, even over a change from a clock that runs ahead.
        if let previousTime = previous?.time { time = max(time, previousTime + 0.001) }
        try store(ListenerChange(field: field, value: value.sqlValue, time: time, device: device), for: subject)
    }

    /// Stores a change that was made elsewhere or earlier, unless the field has a later one. The outcome is the same in
    /// whatever order, and however often, changes are merged.
    func merge(_ change: ListenerChange, into subject: ChangeSubject) throws {
        if let previous = try latestChange(to: change.field, of: subject), !change.overrides(previous) { return }
        try store(change, for: subject)
    }

    /// Gives `subject` each of the other's changes that is later than its own.
    func mergeChanges(of other: ChangeSubject, into subject: ChangeSubject) throws {
        for change in try changes(of: other) { try merge(change, into: subject) }
    }

    /// Stores a value whose change has been lost from the log, and whose time is therefore unknown.
    func restore(_ field: ListenerField, to value: SQLValue, for subject: ChangeSubject) throws {
        try store(ListenerChange(field: field, value: value, time: nil, device: device), for: subject)
    }

    /// `NULL` if the field has never been set.
    func value(of field: ListenerField, for subject: ChangeSubject) throws -> SQLValue {
        try latestChange(to: field, of: subject)?.value ?? .null
    }

    /// The latest change to each field of the subject.
    func changes(of subject: ChangeSubject) throws -> [ListenerChange] {
        try db.all("SELECT * FROM changes WHERE \(condition(for: subject)) ORDER BY field", read: ListenerChange.init)
    }

    private func latestChange(to field: ListenerField, of subject: ChangeSubject) throws -> ListenerChange? {
        try db.first(
            "SELECT * FROM changes WHERE \(condition(for: subject)) AND field = \(field)", read: ListenerChange.init)
    }

    private func store(_ change: ListenerChange, for subject: ChangeSubject) throws {
        switch subject {
        case .episode(let episode, let feed):
            try db.replace(into: "changes", ["episode": episode] + change.columns)
            try db.playback.apply(change, toEpisode: episode, ofFeed: feed)
            db.revisions.noteChange(of: .field(change.field), inFeed: feed)
        case .feed(let feed):
            try db.replace(into: "changes", ["feed": feed] + change.columns)
            if change.field == .feedPosition, let position = Int(sqlValue: change.value) {
                try db.feeds.setPosition(position, of: feed)
            }
            db.revisions.noteChange(of: .field(change.field), inFeed: feed)
        case .absent(let key):
            let names: SQLColumns = [
                "portable_key": try key.storedJSON(), "feed_address": key.feedAddress, "feed_guid": key.feedGUID,
            ]
            try db.replace(into: "changes", names + change.columns)
            if subject == .library { db.revisions.noteChange(of: .field(change.field), inFeed: FeedTopic.noFeed) }
        }
    }

    private func condition(for subject: ChangeSubject) throws -> SQL {
        switch subject {
        case .episode(let episode, _): "episode = \(episode)"
        case .feed(let feed): "feed = \(feed)"
        case .absent(let key): "portable_key = \(try key.storedJSON())"
        }
    }
}
