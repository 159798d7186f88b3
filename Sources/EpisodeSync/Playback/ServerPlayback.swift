import EpisodeIndex
import Foundation

/// What a server's actions say of one episode.
///
/// The API has no played mark. An episode is played when its position is its length, and unplayed when it is "new".
struct ServerPlayback {
    /// A value, with the action that set it.
    struct Setting<Value> {
        let value: Value
        let action: EpisodeAction
    }

    private let service: SyncAccount.Service
    private(set) var isPlayed: Setting<Bool>?
    private(set) var position: Setting<Int>?
    /// The latest action that says anything.
    private(set) var latest: EpisodeAction?

    init(_ actions: [EpisodeAction], service: SyncAccount.Service) {
        self.service = service
        // Within one second, every device has to take the same order.
        let ordered = actions.sorted {
            ($0.time, $0.isFinish ? 1 : 0, $0.position ?? -1, $0.started ?? 0)
                < ($1.time, $1.isFinish ? 1 : 0, $1.position ?? -1, $1.started ?? 0)
        }
        for action in ordered { add(action) }
    }

    /// Takes an action that is no earlier than those before it.
    mutating func add(_ action: EpisodeAction) {
        if action.action == "new" {
            isPlayed = Setting(value: false, action: action)
        } else if action.isFinish {
            isPlayed = Setting(value: true, action: action)
            // A played episode may have a position too, which our own actions carry as their start.
            let kept = action.device == SyncServer.device ? action.started ?? 0 : 0
            if action.time >= (position?.action.time ?? .min) { position = Setting(value: kept, action: action) }
        } else if action.action == "play", let seconds = action.position {
            // Nextcloud drops "new", so there we send a position of zero with no length, which other apps pass over.
            let isUnplay = service == .nextcloud && seconds == 0 && action.total == nil
            if isUnplay { isPlayed = Setting(value: false, action: action) }
            position = Setting(value: isUnplay ? action.started ?? 0 : seconds, action: action)
        } else {
            return
        }
        latest = action
    }
}

extension EpisodeAction {
    var isFinish: Bool { action == "play" && Self.isEnd(position ?? 0, of: total) }

    static func isEnd(_ position: Int, of total: Int?) -> Bool {
        ListeningHistory.isEnd(TimeInterval(position), of: total.map(TimeInterval.init))
    }
}
