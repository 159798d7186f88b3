import EpisodeBase
import EpisodeHTTP
import EpisodeIndex

/// The read-only token in the addresses of feeds, playlists, media and artwork, whose clients can send no header.
///
/// It is kept in the index, so that a podcast app's subscription outlives a restart.
final class LinkToken: Sendable {
    static let parameterName = "key"
    private static let settingName = "server/linkToken"

    private let library: PodcastLibrary
    private let current: Guarded<String>

    init(library: PodcastLibrary) async throws {
        self.library = library
        current = Guarded(try await library.localValue(forKey: Self.settingName) ?? "")
        if value.isEmpty { try await replace() }
    }

    var value: String { current.withLock { $0 } }

    /// Every address that has been handed out stops working.
    func replace() async throws {
        let token = String.randomToken()
        try await library.setLocalValue(token, forKey: Self.settingName)
        current.withLock { $0 = token }
    }
}

extension String {
    /// 160 bits from the system's secure generator, in characters that need no escaping anywhere.
    package static func randomToken() -> String {
        (0..<32).map { _ in String(Int.random(in: 0..<32), radix: 32) }.joined()
    }

    /// Takes the same time wherever the two differ, so that a token cannot be guessed letter by letter.
    func isSameSecret(as other: some StringProtocol) -> Bool {
        var differingBits: UInt8 = 0
        for (ours, theirs) in zip(utf8, other.utf8) { differingBits |= ours ^ theirs }
        return differingBits == 0 && utf8.count == other.utf8.count
    }
}
