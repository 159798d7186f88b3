import EpisodeBase
import Foundation

/// Which web addresses have moved where. It is part of the log, so that devices know a feed under all of its addresses.
///
/// A move is a change to the old address's field `movedTo`. It clears that field of the new address at the same time, so
/// that two devices' opposite moves leave no circle.
struct MoveLog {
    let store: Store

    /// The end of the moves that begin at an address; that address itself if it has not moved.
    func destination(of address: String) throws -> String {
        var address = address
        var visited = Set([address])
        while let next = try latestChange(of: address).flatMap({ String(sqlValue: $0.value) }),
            visited.insert(next).inserted
        {
            address = next
        }
        return address
    }

    /// The addresses whose moves lead to this one.
    func origins(of address: String) throws -> [URL] {
        try store.db.values(
            """
            WITH RECURSIVE known (address) AS (
                VALUES (\(address)) UNION SELECT feed_address FROM changes JOIN known ON value = address
                WHERE portable_key IS NOT NULL AND field = \(ListenerField.movedTo)
            ) SELECT address FROM known WHERE address != \(address)
            """)
    }

    /// For an address that has not moved, this is when a feed last came to it.
    func latestChange(of address: String) throws -> ListenerChange? {
        try store.db.first(
            "SELECT * FROM changes WHERE feed_address = \(address) AND field = \(ListenerField.movedTo)",
            read: ListenerChange.init)
    }

    /// Stores a move that this device has just made. One to or from a file stays on this device.
    func recordMove(from old: URL, to new: URL) throws {
        guard old.isWebAddress, new.isWebAddress, try destination(of: old.absoluteString) != new.absoluteString else {
            return
        }
        let earlier = try [old, new].compactMap { try latestChange(of: $0.absoluteString) }
        let move = try store.log.change(.movedTo, to: new, after: earlier)
        try merge(move, of: old.absoluteString)
        try store.pendingChanges.move(from: old.absoluteString, to: new.absoluteString)
    }

    /// Stores that an address has a feed of its own again.
    func forgetMove(of url: URL) throws {
        try store.log.clear(.movedTo, for: subject(url.absoluteString))
    }

    /// Returns whether the change is now the address's latest.
    @discardableResult
    func merge(_ change: ListenerChange, of address: String) throws -> Bool {
        let log = try store.log
        if let target = String(sqlValue: change.value) {
            var arrival = change
            arrival.value = .null
            try log.merge(arrival, into: subject(target))
        }
        return try log.merge(change, into: subject(address))
    }

    private func subject(_ address: String) -> ChangeSubject { .absent(PortableKey(feedAddress: address)) }
}
