import Foundation

/// Which episodes a policy adds to the list of downloads, and which it removes.
struct DownloadPlan: Equatable {
    /// An episode that has a download in the library's folder, or may be due one.
    struct Candidate {
        let key: RowKey
        var date: Date?
        /// The file's size, or the best guess at it.
        var bytes: Int64 = 0
        /// Nil unless it is played.
        var playedAt: Date?
        /// Nil unless it is queued.
        var queuedAt: Date?
        var isStarred = false
        var isInProgress = false
        /// Whether it is among its show's newest; nil if the show does not download those.
        var isAmongNewest: Bool?
        /// Nil if it has never had a download.
        var state: EpisodeDownload.State?
        var isManual = false
        /// When its download was last asked for, or removed.
        var decidedAt = Date.distantPast

        fileprivate var isOnList: Bool { EpisodeDownload.State.listed.contains { $0 == state } }
        fileprivate var isStarredOrQueued: Bool { isStarred || queuedAt != nil }
        fileprivate var isSparedByQuota: Bool { isStarredOrQueued || (isManual && isOnList) }
    }

    /// In the order of the candidates.
    private(set) var additions: [RowKey] = []
    private(set) var removals: [RowKey] = []

    init(_ policy: DownloadPolicy, candidates: [Candidate]) {
        let wanted = candidates.filter { $0.isOnList ? Self.keeps($0, policy) : Self.adds($0, policy) }
        let kept = Set(wanted.map(\.key)).subtracting(Self.beyondQuota(wanted, quota: policy.maximumBytes ?? .max))
        additions = candidates.filter { !$0.isOnList && kept.contains($0.key) }.map(\.key)
        removals = candidates.filter { $0.isOnList && !kept.contains($0.key) }.map(\.key)
    }

    private static func adds(_ episode: Candidate, _ policy: DownloadPolicy) -> Bool {
        if policy.downloadsQueued, let queuedAt = episode.queuedAt {
            return episode.state != .removedByListener || queuedAt > episode.decidedAt
        }
        // A file that someone has deleted by hand is not wanted back.
        let wasDeleted = episode.state == .removedByListener || episode.state == .missing
        return episode.isAmongNewest == true && episode.playedAt == nil && !wasDeleted
    }

    private static func keeps(_ episode: Candidate, _ policy: DownloadPolicy) -> Bool {
        guard episode.state == .finished else {
            let isQueued = policy.downloadsQueued && episode.queuedAt != nil
            return episode.isManual || isQueued || (episode.isAmongNewest == true && episode.playedAt == nil)
        }
        if episode.isStarredOrQueued { return true }
        // Whoever asks for an episode that they have played wants to hear it again.
        if policy.deletesPlayed, let playedAt = episode.playedAt, !episode.isManual || playedAt > episode.decidedAt {
            return false
        }
        return episode.isManual || episode.isInProgress || episode.isAmongNewest != false
    }

    /// A guess at a size can hold a download back, but only real files push one another out.
    private static func beyondQuota(_ episodes: [Candidate], quota: Int64) -> [RowKey] {
        let finished = episodes.filter { $0.state == .finished }
        let notFailed = episodes.filter { $0.state != .failed }
        let heldBack = overflow(of: notFailed, quota: quota).filter { $0.state != .finished }
        return (overflow(of: finished, quota: quota) + heldBack).map(\.key)
    }

    /// The first episode that does not fit and all that are worth less; and any that would not fit even alone.
    private static func overflow(of episodes: [Candidate], quota: Int64) -> [Candidate] {
        func worth(_ episode: Candidate) -> (Int, Date) {
            let date = episode.date ?? .distantPast
            if episode.playedAt != nil { return (0, date) }
            return (episode.isInProgress ? 2 : 1, date)
        }
        let room = quota - episodes.filter(\.isSparedByQuota).map(\.bytes).reduce(0, +)
        var used: Int64 = 0
        return episodes.filter { !$0.isSparedByQuota }.sorted { worth($0) > worth($1) }.filter { episode in
            if max(episode.bytes, 1) > room { return true }
            used += episode.bytes
            return used > room
        }
    }
}
