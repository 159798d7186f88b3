import Foundation

/// The last part of an episode, from which on it counts as finished. Many listeners skip the credits.
enum EpisodeEnding {
    private static let longest: TimeInterval = 30
    private static let largestShare = 0.02

    static func contains(_ position: TimeInterval, duration: TimeInterval?) -> Bool {
        guard position.isFinite, let duration, duration > 0 else { return false }
        return position >= duration - min(longest, duration * largestShare)
    }
}
