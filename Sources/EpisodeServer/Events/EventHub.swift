import EpisodeBase
import EpisodeHTTP
import Foundation

/// Passes the server's own events to every client that listens.
final class EventHub: Sendable {
    /// If a slow client has more unread events than this, the oldest are dropped.
    private static let mostPending = 1000

    private let clients = Guarded<[UUID: AsyncStream<Event>.Continuation]>([:])

    /// The stream counts toward the limit on clients until it is released.
    func listen() throws(APIError) -> AsyncStream<Event> {
        let id = UUID()
        let (events, client) = AsyncStream<Event>.makeStream(bufferingPolicy: .bufferingNewest(Self.mostPending))
        let isAdmitted = clients.withLock { clients in
            guard clients.count < Limits.eventStreams else { return false }
            clients[id] = client
            return true
        }
        guard isAdmitted else {
            throw APIError(
                status: 429, code: "tooManyStreams", message: "\(Limits.eventStreams) clients are already listening")
        }
        client.onTermination = { [clients] _ in clients.withLock { $0[id] = nil } }
        return events
    }

    func send(_ event: Event) {
        for client in clients.withLock({ Array($0.values) }) { client.yield(event) }
    }
}
