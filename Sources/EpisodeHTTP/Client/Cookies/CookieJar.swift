import Foundation

/// The cookies of one chain of redirects. Some hosts set one, redirect, and serve the feed only if it comes back.
struct CookieJar {
    private static let mostCookies = 50
    /// For all names and values together. Many servers refuse a header of more than 8 KiB.
    private static let mostBytes = 7 << 10

    /// The oldest comes first.
    private var cookies: [Cookie] = []

    /// Keeps the cookies that a reply from this address sets. Past a limit, the oldest are dropped.
    mutating func store(from response: TransportResponse, at url: URL) {
        guard let header = response.header("Set-Cookie") else { return }
        for line in Self.lines(inJoined: header) {
            guard let cookie = Cookie(line, from: url) else { continue }
            cookies.removeAll(where: cookie.replaces)
            if !cookie.isExpired { cookies.append(cookie) }
            while isOverfull { cookies.removeFirst() }
        }
    }

    /// The value of the `Cookie` header for an address; nil if no cookie belongs there.
    func header(for url: URL) -> String? {
        let matching = cookies.filter { $0.belongs(to: url) }
        guard !matching.isEmpty else { return nil }
        let longestPathFirst = matching.sorted { $0.path.count > $1.path.count }
        return longestPathFirst.map(\.pair).joined(separator: "; ")
    }

    private var isOverfull: Bool {
        let byteCount = cookies.reduce(0) { $0 + $1.pair.utf8.count }
        return cookies.count > Self.mostCookies || byteCount > Self.mostBytes
    }

    /// Parts the headers that a transport has joined. A date holds a comma too, but no `name=` follows that one.
    private static func lines(inJoined header: String) -> [String] {
        var lines: [String] = []
        for piece in header.components(separatedBy: ", ") {
            let startsCookie = piece.prefix { $0 != ";" }.contains("=")
            if startsCookie || lines.isEmpty {
                lines.append(piece)
            } else {
                lines[lines.count - 1] += ", " + piece
            }
        }
        return lines
    }
}
