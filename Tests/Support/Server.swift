import Foundation

/// A real HTTP/1.1 server on loopback, which can be slow and faulty on request.
final class Server: Sendable {
    struct Request {
        let method: String
        let path: String
        /// The names are in lower case. The values of a repeated header are joined by commas.
        let headers: [String: String]
        let body: Data
        /// Which connection the request came on, counted from 1.
        let connection: Int
    }

    struct Reply {
        var status = 200
        /// These replace the server's own, so a test can state a wrong `Content-Length`.
        var headers: [String: String] = [:]
        /// Each is sent as a `Set-Cookie` header of its own.
        var cookies: [String] = []
        var hasLatin1Headers = false
        var body = Data()
        var delay: TimeInterval = 0
        /// Whether the server waits for a further request on the connection.
        var keepsAlive = false
        /// Sends the body in chunks of this many bytes, with no `Content-Length`.
        var chunkSize: Int?
        /// Sends only so many bytes of the body, and hangs up.
        var cutAfter: Int?
        /// Sends only so many bytes of the body, and waits for the client to hang up.
        var stallAfter: Int?
        /// Sends the body in pieces of 100 bytes, with this many seconds before each.
        var dripInterval: TimeInterval?

        static func text(_ text: String, headers: [String: String] = [:]) -> Reply {
            Reply(headers: headers, body: text.data)
        }

        static func redirect(_ status: Int, to location: String, cookies: [String] = []) -> Reply {
            Reply(status: status, headers: ["Location": location], cookies: cookies)
        }
    }

    struct State {
        var routes: [String: @Sendable (Request) -> Reply] = [:]
        var requests: [Request] = []
        /// Paths whose replies wait.
        var held: Set<String> = []
        /// Paths whose clients hung up while they waited.
        var abandoned: [String] = []
        /// How many requests have come and are not yet answered.
        var active = 0
        var mostActive = 0
    }

    /// It is closed once both the server and the thread that accepts have let go, so neither can use a stale descriptor.
    private final class Listener: Sendable {
        #if os(Linux)
            let descriptor = socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
        #else
            let descriptor = socket(AF_INET, SOCK_STREAM, 0)
        #endif

        deinit { close(descriptor) }
    }

    let state = Locked(State())
    let port: UInt16
    private let listener = Listener()

    init() {
        signal(SIGPIPE, SIG_IGN)
        port = Self.listenOnFreePort(listener.descriptor)
        Thread.detachNewThread { [listener, state] in Self.acceptClients(of: listener, state: state) }
    }

    deinit { shutdown(listener.descriptor, Int32(SHUT_RDWR)) }

    var requests: [Request] { state.value.requests }
    var paths: [String] { requests.map(\.path) }

    /// - Parameter user: What comes before the `@`: a name, or `name:password`.
    func url(_ path: String, user: String? = nil) -> URL {
        let login = user.map { $0 + "@" } ?? ""
        return "http://\(login)127.0.0.1:\(port)\(path)".url
    }

    /// The path `*` answers whatever no other does.
    @discardableResult
    func route(_ path: String, _ handle: @escaping @Sendable (Request) -> Reply) -> URL {
        state.update { $0.routes[path] = handle }
        return url(path)
    }

    @discardableResult
    func serve(_ path: String, _ reply: Reply) -> URL { route(path) { _ in reply } }

    @discardableResult
    func serve(_ path: String, _ text: String) -> URL { serve(path, .text(text)) }

    /// Keeps back the replies for a path until `release` is called.
    func hold(_ path: String) { state.update { $0.held.insert(path) } }
    func release(_ path: String) { state.update { $0.held.remove(path) } }

    private static func listenOnFreePort(_ listener: Int32) -> UInt16 {
        var address = sockaddr_in()
        address.sin_family = sa_family_t(AF_INET)
        address.sin_addr.s_addr = inet_addr("127.0.0.1")
        var length = socklen_t(MemoryLayout<sockaddr_in>.size)
        withUnsafeMutablePointer(to: &address) { pointer in
            pointer.withMemoryRebound(to: sockaddr.self, capacity: 1) { address in
                precondition(bind(listener, address, length) == 0)
                precondition(listen(listener, 128) == 0)
                precondition(getsockname(listener, address, &length) == 0)
            }
        }
        return UInt16(bigEndian: address.sin_port)
    }

    private static func acceptClients(of listener: Listener, state: Locked<State>) {
        var count = 0
        while true {
            let client = accept(listener.descriptor, nil, nil)
            if client < 0, errno == EINTR { continue }
            if client < 0 { return }
            count += 1
            let connection = ServerConnection(socket: client, number: count, state: state)
            Thread.detachNewThread { connection.answerRequests() }
        }
    }
}
