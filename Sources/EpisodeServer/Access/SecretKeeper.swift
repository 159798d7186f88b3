import EpisodeBase
import EpisodeHTTP
import EpisodeIndex

/// Keeps a ``SecretMask`` up to date with the library, whichever process changes that.
final class SecretKeeper: Sendable {
    private struct State {
        /// A feed that is removed stays in it, as a reply about that feed may still be on its way.
        var mask = SecretMask()
        var position: LibraryActivity.Position?
    }

    private let library: PodcastLibrary
    private let linkToken: LinkToken
    private let state = Guarded(State())

    init(library: PodcastLibrary, linkToken: LinkToken) {
        self.library = library
        self.linkToken = linkToken
    }

    /// It covers all that was read from the library before this call.
    func current() async throws -> SecretMask {
        let addresses = try await library.knownAddresses(since: state.withLock { $0.position })
        let secrets = addresses.entries.flatMap {
            FeedSecretFinder(address: Address($0.url), credentials: $0.credentials).secrets
        }
        return state.withLock { state in
            // The library may subscribe to one of this server's own lists.
            for secret in secrets where secret.text != linkToken.value { state.mask.add(secret) }
            state.position = addresses.position
            return state.mask
        }
    }
}
