/// What the server takes at most. docs/server.md states each of them.
enum Limits {
    /// Under the 256 open files that macOS gives a process.
    static let connections = 200
    /// Fewer than `connections`, so that other requests always find room.
    static let eventStreams = 64
    static let idleSeconds = 60
    /// For a request's address and headers, and libmicrohttpd's notes on them.
    static let headBytes = 64 << 10
    static let bodyBytes = 256 << 10
    static let rows = 1000
    static let rowsByDefault = 50
}
