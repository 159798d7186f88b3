import EpisodeKit
import Foundation

/// Gathers the facts for a ``DownloadPlan``, and carries it out. It works inside the caller's transaction.
struct PolicyEnforcer {
    /// All that can change a plan, other than a download's end.
    static let topics: [Topic] =
        [.episodes, .downloadPolicy, KeyedFields.queues.topic, .field(.isPlayed), .field(.isStarred)]
        + StoredSetting.topics
    /// Feeds state lengths such as 0 and 1, and lengths that no file has.
    private static let credibleSizes: ClosedRange<Double> = 1000...1e12
    /// At 128 kbit/s.
    private static let usualBytesPerSecond = 16_000.0

    let store: Store
    let folder: URL

    func apply() throws {
        let table = store.downloads
        let policy = try table.policy()
        let listed = try table.records(in: EpisodeDownload.State.listed)
        // Writing the row again tells observers that its file has gone.
        for record in listed where record.actualState == .missing { try table.save(record) }

        let newest = try newestEpisodesByFeed()
        var keys = policy.downloadsQueued ? try table.queuedEpisodes() : []
        keys += newest.sorted { $0.key < $1.key }.flatMap(\.value)
        keys += listed.compactMap(\.episode?.key)
        var seen: Set<RowKey> = []
        let newestSets = newest.mapValues(Set.init)
        let candidates = try keys.filter { seen.insert($0).inserted }.compactMap {
            try candidate($0, newest: newestSets)
        }
        let plan = DownloadPlan(policy, candidates: candidates)

        for case let record? in try plan.removals.map(table.record(ofEpisode:)) {
            try table.remove(record, as: .removedByPolicy)
        }
        for episode in plan.additions {
            // A manual download that has gone missing is still one.
            let earlier = try table.record(ofEpisode: episode)
            let isManual = earlier?.state == .finished && earlier?.isManual == true
            try table.add(episode: episode, folder: folder, isChosen: false, isManual: isManual)
        }
    }

    /// For the shows that download their newest episodes.
    private func newestEpisodesByFeed() throws -> [RowKey: [RowKey]] {
        var newest: [RowKey: [RowKey]] = [:]
        for (feed, settings) in try store.feeds.chosenSettings() where settings.downloadCount > 0 {
            newest[feed] = try store.downloads.newestEpisodes(inFeed: feed, count: settings.downloadCount)
        }
        return newest
    }

    /// Nil for an episode whose download is in a folder that the caller has chosen.
    private func candidate(_ key: RowKey, newest: [RowKey: Set<RowKey>]) throws -> DownloadPlan.Candidate? {
        let record = try store.downloads.record(ofEpisode: key)
        if record?.isInChosenFolder == true, record?.download != nil { return nil }
        guard let facts = try store.downloads.facts(ofEpisode: key) else { return nil }
        var candidate = DownloadPlan.Candidate(key: key, date: facts.publishedAt)
        let size = record?.totalBytes.map(Double.init) ?? Self.guessedSize(from: facts)
        candidate.bytes = Int64(min(size, Self.credibleSizes.upperBound))
        if facts.state.isPlayed { candidate.playedAt = facts.markedAt ?? .distantPast }
        candidate.queuedAt = facts.queuedAt
        candidate.isStarred = facts.state.isStarred
        candidate.isInProgress = facts.state.position > 0 && !facts.state.isPlayed
        candidate.isAmongNewest = newest[facts.feed]?.contains(key)
        candidate.state = record?.actualState
        candidate.isManual = record?.isManual ?? false
        candidate.decidedAt = record?.decidedAt ?? .distantPast
        return candidate
    }

    private static func guessedSize(from facts: DownloadTable.EpisodeFacts) -> Double {
        let guesses = [facts.byteCount, facts.duration.map { $0 * usualBytesPerSecond }]
        return guesses.compactMap { $0 }.first(where: credibleSizes.contains) ?? 0
    }
}
