import Foundation

/// An app's own values under one key, as JSON in the log.
struct StoredAppData<Value: Codable>: Sendable {
    private static var mostBytes: Int { 1 << 20 }

    let key: String

    /// - Parameter subject: Nil for an episode or a feed that the library does not have.
    func value(of subject: ChangeSubject?, in store: Store) throws -> Value? {
        guard let subject, let json = String(sqlValue: try store.log.value(of: field, for: subject)) else { return nil }
        do {
            return try JSONDecoder().decode(Value.self, from: Data(json.utf8))
        } catch {
            throw LibraryError(.invalidArgument, "what is stored for “\(key)” is no \(Value.self): \(error)")
        }
    }

    func set(_ value: Value?, for subject: ChangeSubject, in store: Store) throws {
        try store.log.set(field, to: json(for: value), for: subject)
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
}
