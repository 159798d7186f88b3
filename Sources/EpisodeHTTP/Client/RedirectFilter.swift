import EpisodeBase
import Foundation

/// Stands before a receiver. It ends an exchange at the head of a redirect, and passes any other reply on.
struct RedirectFilter: ResponseReceiver {
    private struct Redirected: Error {}

    private let request: StreamingRequest
    private let receiver: any ResponseReceiver
    private let receivedHead = Guarded(ResponseHead(status: 0))
    /// What was thrown here. An app's transport may wrap it in an error of its own.
    private let interruption = Guarded<(any Error)?>(nil)

    init(for request: StreamingRequest, before receiver: any ResponseReceiver) {
        self.request = request
        self.receiver = receiver
    }

    /// Runs an exchange that has this filter as its receiver, and returns the head of its reply.
    /// - Throws: What the receiver has thrown, or else what the exchange has.
    func head(of exchange: () async throws -> Void) async throws -> ResponseHead {
        do {
            try await exchange()
        } catch {
            let cause = interruption.withLock { $0 } ?? error
            guard cause is Redirected else { throw cause }
        }
        return receivedHead.withLock { $0 }
    }

    func receive(head: ResponseHead) throws {
        receivedHead.withLock { $0 = head }
        try notingInterruption {
            if RedirectChain.isRedirect(head, answering: request) { throw Redirected() }
            try receiver.receive(head: head)
        }
    }

    func receive(body: Data) throws { try notingInterruption { try receiver.receive(body: body) } }

    private func notingInterruption(_ work: () throws -> Void) throws {
        do {
            try work()
        } catch {
            interruption.withLock { $0 = error }
            throw error
        }
    }
}
