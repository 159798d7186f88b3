import EpisodeIndex
import Foundation

/// What the library says of one episode, and how that differs from the server.
struct LibraryPlayback {
    /// Some 31 years, which every server's integers hold.
    private static let mostSeconds = 1e9

    let key: PortableKey
    var playedChange: LibraryChange?
    var positionChange: LibraryChange?
    /// By how many seconds its actions are dated earlier, when it is one of many that were marked at once.
    var backdating = 0

    var isPlayed: Bool { playedChange?.value == .flag(true) }

    var position: Int {
        guard case .number(let seconds) = positionChange?.value else { return 0 }
        return Self.wholeSeconds(seconds)
    }

    // MARK: From the server

    /// The server's values that differ from these. The library takes those that are also newer.
    /// - Parameter keepsPlayed: Whether a played episode stays so.
    func changes(from server: ServerPlayback, keepsPlayed: Bool) -> [LibraryChange] {
        var changes: [LibraryChange] = []
        func add(_ field: ListenerField, _ value: LibraryChange.Value, by action: EpisodeAction) {
            changes.append(LibraryChange(field, value, of: key, at: action.date, device: "sync"))
        }
        if let played = server.isPlayed, played.value != isPlayed, played.value || !keepsPlayed {
            add(.isPlayed, .flag(played.value), by: played.action)
            if played.value, let date = played.action.date {
                add(.finishedAt, .init(date), by: played.action)
                add(.lastHeardAt, .init(date), by: played.action)
            }
        }
        if let theirs = server.position, theirs.value != position {
            // Nextcloud keeps no device, so there our own mark comes back without the position that it had.
            let isEcho =
                theirs.action.isFinish && theirs.action.device == nil && isPlayed && theirs.action.started == position
            guard !isEcho else { return changes }
            add(.position, .number(Double(theirs.value)), by: theirs.action)
            if theirs.value > 0, let date = theirs.action.date { add(.lastHeardAt, .init(date), by: theirs.action) }
        }
        return changes
    }

    // MARK: To the server

    /// The actions after which the server says what the library does. Each has the time of its change, or else the second
    /// after the action that it has to beat.
    /// - Parameters:
    ///   - server: What the server says, which the library has already merged.
    ///   - blank: An action with the episode's addresses.
    ///   - since: The start of the time for which the server's actions are known; nil for all time.
    func actions(for server: ServerPlayback, like blank: EpisodeAction, since: Date?) -> [EpisodeAction] {
        var server = server
        var actions: [EpisodeAction] = []
        if differs(playedChange, isPlayed, from: server.isPlayed?.value, initial: false, since: since) {
            let action = isPlayed ? finish(blank) : blank.with("new")
            actions.append(dated(action, as: playedChange, after: server.isPlayed?.action))
            server.add(actions[0])
        }
        if differs(positionChange, position, from: server.position?.value, initial: 0, since: since) {
            actions.append(dated(progress(blank), as: positionChange, after: server.position?.action))
        }
        return actions
    }

    /// As ``actions(for:like:since:)``, for Nextcloud, which keeps only the last upload.
    func onlyAction(for server: ServerPlayback, like blank: EpisodeAction, since: Date?) -> EpisodeAction? {
        let isMarkLater = (playedChange?.time ?? .distantPast) >= (positionChange?.time ?? .distantPast)
        let laterChange = isMarkLater ? playedChange : positionChange
        guard let change = laterChange ?? positionChange else { return nil }
        if let since, (change.time ?? .distantPast) < since { return nil }
        let isFinishedThere = server.latest?.isFinish == true

        let action: EpisodeAction
        if isPlayed, isMarkLater || position == 0 {
            guard !isFinishedThere else { return nil }
            action = finish(blank)
        } else if !isPlayed, isFinishedThere || position == 0 {
            // That the server has no action is certain only if its whole history has been read.
            let isUntouchedThere = server.latest == nil && since == nil
            let isResetThere = server.latest != nil && !isFinishedThere && server.position?.value == 0
            guard !isUntouchedThere, !isResetThere else { return nil }
            action = blank.with("play", started: position, position: 0)
        } else {
            // Our own mark carries the position as its start.
            let isKnownThere = isFinishedThere ? server.latest?.started == position : server.position?.value == position
            guard !isKnownThere else { return nil }
            action = progress(blank)
        }
        return dated(action, as: change, after: server.latest)
    }

    private func differs<Value: Equatable>(
        _ change: LibraryChange?, _ ours: Value, from theirs: Value?, initial: Value, since: Date?
    ) -> Bool {
        guard let change else { return false }
        guard let since else { return ours != (theirs ?? initial) }
        return (change.time ?? .distantPast) >= since && ours != theirs
    }

    private var duration: Int? { key.episode?.duration.map(Self.wholeSeconds).flatMap { $0 > 0 ? $0 : nil } }

    private func finish(_ blank: EpisodeAction) -> EpisodeAction {
        let total = max(duration ?? 0, position, 1)
        return blank.with("play", started: position, position: total, total: total)
    }

    /// Adverts may take a position past the feed's length, which must not look like the end.
    private func progress(_ blank: EpisodeAction) -> EpisodeAction {
        guard let duration, !EpisodeAction.isEnd(position, of: duration) else {
            return blank.with("play", position: position)
        }
        return blank.with("play", started: position, position: position, total: duration)
    }

    /// An action for a change without a time keeps the one that it has.
    private func dated(_ action: EpisodeAction, as change: LibraryChange?, after rival: EpisodeAction?) -> EpisodeAction
    {
        var action = action
        if let time = change?.time { action.time = max(EpisodeAction.time(for: time) - backdating, 0) }
        if let rival { action.time = max(action.time, rival.time + 1) }
        return action
    }

    private static func wholeSeconds(_ seconds: Double) -> Int { Int(min(max(seconds, 0), mostSeconds)) }
}

extension EpisodeAction {
    fileprivate func with(_ action: String, started: Int? = nil, position: Int? = nil, total: Int? = nil) -> Self {
        var result = self
        result.action = action
        result.started = started
        result.position = position
        result.total = total
        return result
    }
}
