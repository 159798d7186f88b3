import EpisodeKit
import Foundation

/// One kind of an app's own data, such as a show's playback speed or an episode's rating.
///
/// It is stored as JSON on the show or the episode, follows it through host moves, and is deleted with it.
public struct AppData<Value: Codable & Equatable & Sendable>: Sendable {
    private static var mostBytes: Int { 1 << 20 }

    let database: Database
    let key: String

    /// Nil if the episode has no value, or the library does not have it.
    /// - Throws: ``LibraryError/Code/invalidArgument`` if what is stored is no `Value`. It stays stored.
    public func value(for id: EpisodeID) async throws -> Value? {
        try await database.read { try read(try $0.episodes.subject(id: id), from: $0) }
    }

    /// Nil if the feed has no value, or the library does not have it.
    /// - Throws: ``LibraryError/Code/invalidArgument`` if what is stored is no `Value`. It stays stored.
    public func value(for id: FeedID) async throws -> Value? {
        try await database.read { try read(try $0.feeds.subject(id: id), from: $0) }
    }

    /// Stores an episode's value. Nil removes it.
    /// - Throws: ``LibraryError/Code/notFound``, or ``LibraryError/Code/invalidArgument`` if the value has no JSON,
    ///   or more than 1 MiB of it.
    public func set(_ value: Value?, for id: EpisodeID) async throws {
        let json = try json(for: value)
        try await database.change([id]) { try $0.log.set(field, to: json, for: $1) }
    }

    /// Stores a feed's value. Nil removes it.
    /// - Throws: As for an episode.
    public func set(_ value: Value?, for id: FeedID) async throws {
        let json = try json(for: value)
        try await database.write { db in
            try ChangeLog(db: db).set(field, to: json, for: .feed(db.feeds.existingRecord(id: id).key))
        }
    }

    /// An episode's value now, and whenever it has changed. It throws what reading the value does.
    public func observe(_ id: EpisodeID) -> LibraryObservation<Value?> {
        database.observe([KeyedFields.appData.topic, .episodes]) { try read(try $0.episodes.subject(id: id), from: $0) }
    }

    /// A feed's value now, and whenever it has changed. It throws what reading the value does.
    public func observe(_ id: FeedID) -> LibraryObservation<Value?> {
        database.observe([KeyedFields.appData.topic, .subscriptions]) {
            try read(try $0.feeds.subject(id: id), from: $0)
        }
    }

    private var field: ListenerField { KeyedFields.appData[key] }

    private func json(for value: Value?) throws -> String? {
        try LibraryError.checkName(key, of: "an app's data")
        guard let value else { return nil }
        guard let json = try? value.storedJSON() else {
            throw LibraryError(.invalidArgument, "the value for “\(key)” cannot be encoded as JSON")
        }
        guard json.utf8.count <= Self.mostBytes else {
            throw LibraryError(.invalidArgument, "an app's data may have at most \(Self.mostBytes) bytes of JSON")
        }
        return json
    }

    private func read(_ subject: ChangeSubject?, from db: Connection) throws -> Value? {
        guard let subject, let json = String(sqlValue: try ChangeLog(db: db).value(of: field, for: subject)) else {
            return nil
        }
        do {
            return try JSONDecoder().decode(Value.self, from: Data(json.utf8))
        } catch {
            throw LibraryError(.invalidArgument, "what is stored for “\(key)” is no \(Value.self): \(error)")
        }
    }
}

extension PodcastLibrary {
    /// Your own data of one kind, under a key that you choose. ``EpisodeQuery/appDataKey`` lists the episodes that have it.
    public func appData<Value>(_ type: Value.Type, key: String) -> AppData<Value> {
        AppData(database: database, key: key)
    }
}
