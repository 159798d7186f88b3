import Foundation

/// Bytes that begin as an MP3 file does, and differ throughout for each seed.
func audio(seed: Int = 0, count: Int = 200_000) -> Data {
    var dice = Dice(seed: seed)
    var data = "ID3".data
    while data.count < count { withUnsafeBytes(of: dice.next()) { data.append(contentsOf: $0) } }
    return data.prefix(count)
}

extension Server.Reply {
    /// What a well-behaved server answers: the range that was asked for if `If-Range` holds, and else the whole.
    static func file(_ data: Data, for request: Server.Request, headers: [String: String] = ["ETag": "\"one\""]) -> Self
    {
        guard let start = request.rangeStart, headers.values.contains(request.headers["if-range"] ?? "") else {
            return Self(headers: headers, body: data)
        }
        let range = ["Content-Range": "bytes \(start)-\(data.count - 1)/\(data.count)"]
        return Self(status: 206, headers: headers.merging(range) { $1 }, body: Data(data.dropFirst(start)))
    }

    func cut(after count: Int) -> Self {
        var reply = self
        reply.cutAfter = count
        return reply
    }

    func stalled(after count: Int) -> Self {
        var reply = self
        reply.stallAfter = count
        return reply
    }
}

extension Server.Request {
    var rangeStart: Int? { headers["range"].flatMap { Int($0.filter(\.isNumber)) } }
}

extension Server {
    /// Answers each request for a path with the next handler, and with the last from then on.
    func script(_ path: String, _ handlers: [@Sendable (Request) -> Reply]) {
        let count = Locked(0)
        route(path) { request in
            let index = count.update { count in
                count += 1
                return min(count, handlers.count) - 1
            }
            return handlers[index](request)
        }
    }
}
