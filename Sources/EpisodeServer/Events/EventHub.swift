import EpisodeBase
import EpisodeHTTP
import Foundation

/// Passes the server's own events to every client that listens.
final class EventHub: Sendable {
    /// Progress that a slow client has not read is dropped past this.
    private static let mostWaiting = 1000

    private let listeners = Guarded<[UUID: AsyncStream<Event>.Continuation]>([:])

    /// Its place is free again once the stream has been dropped.
    func listen() throws(APIError) -> AsyncStream<Event> {
        let id = UUID()
        let (events, listener) = AsyncStream<Event>.makeStream(bufferingPolicy: .bufferingNewest(Self.mostWaiting))
        let isAdmitted = listeners.withLock { listeners in
            guard listeners.count < Limits.eventStreams else { return false }
            listeners[id] = listener
            return true
        }
        guard isAdmitted else {
            throw APIError(
                status: 429, code: "tooManyStreams", message: "\(Limits.eventStreams) clients are already listening")
        }
        listener.onTermination = { [listeners] _ in listeners.withLock { $0[id] = nil } }
        return events
    }

    func send(_ event: Event) {
        for listener in listeners.withLock({ Array($0.values) }) { listener.yield(event) }
    }
}
