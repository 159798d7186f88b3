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
        let (secrets, position) = try await library.feedSecrets(since: state.withLock { $0.position })
        return state.withLock { state in
            // The library may subscribe to one of this server's own lists.
            for secret in secrets where secret.text != linkToken.value { state.mask.add(secret) }
            state.position = position
            return state.mask
        }
    }
}
