extension PodcastLibrary {
    /// A value that belongs to this file alone, such as a sync cursor. It is in no backup, and goes to no other device.
    ///
    /// Nil if there is none, or what is stored is no `Value`.
    /// - Parameter key: It must have a slash or a space, as in `myapp/cursor`. Single words are the library's own.
    public func localValue<Value: Decodable & Sendable>(forKey key: String) async throws -> Value? {
        try await database.read { try $0.settings.localValue(forKey: key) }
    }

    /// Stores a value for ``localValue(forKey:)``.
    /// - Throws: ``LibraryError/Code/invalidArgument`` if the key is a single word, or the value has no JSON.
    public func setLocalValue(_ value: some Encodable & Sendable, forKey key: String) async throws {
        try await database.write { try $0.settings.setLocalValue(value, forKey: key) }
    }
}
