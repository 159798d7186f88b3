import EpisodeBase

/// Keeps sessions between requests, so that a later request can reuse their connections.
package final class IdleSessions<Session>: Sendable {
    private static var mostSessions: Int { 16 }

    private let sessions = Guarded<[Session]>([])

    package init() {}

    /// The one that was used last, whose connections are the most likely to be open.
    package func take() -> Session? { sessions.withLock { $0.popLast() } }

    package func keep(_ session: Session) {
        sessions.withLock { sessions in
            if sessions.count < Self.mostSessions { sessions.append(session) }
        }
    }
}
