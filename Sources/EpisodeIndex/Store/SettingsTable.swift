/// Named values that belong to this file, and travel to no other device.
struct SettingsTable {
    let db: Connection

    func value<Value: SQLConvertible>(named name: String) throws -> Value? {
        try db.value("SELECT value FROM settings WHERE name = \(name)")
    }

    func set(_ value: some SQLConvertible, named name: String) throws {
        try db.replace(into: "settings", ["name": name, "value": value])
    }
}

extension Connection {
    var settings: SettingsTable { SettingsTable(db: self) }
}
