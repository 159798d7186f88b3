/// A system's HTTP library. ``SystemTransport`` has checked the request, and cancels the task when time is up.
package protocol HTTPBackend: Sendable {
    /// - Throws: ``TransportError``, `CancellationError`, or what the receiver has thrown.
    func send(_ request: StreamingRequest, to receiver: any ResponseReceiver) async throws
}
