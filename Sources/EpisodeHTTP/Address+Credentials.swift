import EpisodeBase
import Foundation

extension Address {
    /// The user name and password that the address holds, decoded.
    package var credentials: Credentials? {
        guard let parts = components, let user = parts.user else { return nil }
        return Credentials(user: user, password: parts.password ?? "")
    }
}
