import EpisodeBase
import Foundation

/// The cookies of one chain of redirects. Some hosts set one, redirect, and serve the feed only if it comes back.
struct CookieJar {
    private static let mostCookies = 50
    /// For all names and values together. Many servers refuse a header of more than 8 KiB.
    private static let mostBytes = 7 << 10

    /// The oldest comes first.
    private var cookies: [Cookie] = []

    /// Keeps the cookies that a reply from this address sets. Past a limit, the oldest are dropped.
    mutating func store(from headers: TransportHeaders, sentBy address: Address) {
        guard let host = address.host else { return }
        for line in headers.values(named: "Set-Cookie").flatMap(Self.lines) {
            guard let cookie = Cookie(line, sentBy: host) else { continue }
            cookies.removeAll(where: cookie.replaces)
            if !cookie.isRemoval { cookies.append(cookie) }
            while isOverfull { cookies.removeFirst() }
        }
    }

    /// The value of the `Cookie` header for an address; nil if no cookie belongs there.
    func header(for address: Address) -> String? {
        guard !cookies.isEmpty, let origin = address.origin else { return nil }
        let pairs = cookies.filter { $0.belongs(to: origin) }.map(\.pair)
        return pairs.isEmpty ? nil : pairs.joined(separator: "; ")
    }

    private var isOverfull: Bool {
        let byteCount = cookies.reduce(0) { $0 + $1.pair.utf8.count }
        return cookies.count > Self.mostCookies || byteCount > Self.mostBytes
    }

    /// Splits the headers that a transport has joined. A date holds a comma too, but no `name=` follows that one.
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
