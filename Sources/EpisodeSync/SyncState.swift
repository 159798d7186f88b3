import Foundation

/// What a library remembers of one account. Listening needs nothing here: each sync compares both sides anew.
struct SyncState: Codable, Sendable {
    /// A feed as it was when both sides last had it.
    struct Agreed: Codable, Equatable, Sendable {
        var source: URL
        var subscribedAt: Date?
    }

    /// These are stored, so they never change.
    private enum CodingKeys: String, CodingKey {
        case hasSyncedBefore = "hasFinishedRound"
        case agreed, subscriptionsReadAt, aliases, linkedDevices
    }

    var hasSyncedBefore = false
    /// By the address that the server lists, in its comparable form.
    var agreed: [String: Agreed] = [:]
    /// The server's time at the last reading of its subscriptions.
    var subscriptionsReadAt: Int?
    /// Our address for each that the server has rewritten, by the comparable form of that.
    var aliases: [String: URL] = [:]
    /// The devices that have been linked once. The listener may since have unlinked them.
    var linkedDevices: Set<String> = []
}
