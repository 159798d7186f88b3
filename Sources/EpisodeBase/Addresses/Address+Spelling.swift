import Foundation

// Libraries and their sync state have stored these spellings, and IDs are made from them, so they must never change.
extension Address {
    /// The address as it is requested: without a user, a password or a fragment.
    package var withoutCredentials: Address {
        let stripped = changing { parts in
            parts.user = nil
            parts.password = nil
            parts.fragment = nil
        }
        return stripped ?? self
    }

    /// One spelling for each address, so that subscribing twice finds the first subscription.
    package var canonical: Address {
        if url.isFileURL {
            let path = url.standardizedFileURL.resolvingSymlinksInPath().path
            return Address(URL(fileURLWithPath: path, isDirectory: false))
        }
        let stripped = withoutCredentials
        let lowercased = stripped.changing { parts in
            parts.scheme = stripped.url.scheme?.lowercased()
            if let host = parts.host, host != host.lowercased() { parts.host = host.lowercased() }
        }
        return lowercased ?? stripped
    }

    /// The text without any user name and password. Text that has none, or is no address, stays as it is.
    package static func removingCredentials(from text: String) -> String {
        guard text.utf8.contains(UInt8(ascii: "@")), let url = URL(string: text) else { return text }
        return Address(url).withoutCredentials.url.absoluteString
    }

    /// The text without its password or escapes. Sync servers escape addresses anew, also those that were already.
    package static func comparable(_ text: String) -> String {
        var address = removingCredentials(from: text)
        for _ in 0..<3 where address.utf8.contains(UInt8(ascii: "%")) {
            address = address.removingPercentEncoding ?? address
        }
        return address
    }

    /// The same for a feed's address before and after a sync server has tidied it.
    package var comparable: String {
        let address = Self.comparable(url.absoluteString)
        let namesOnlyHost = url.path.isEmpty && url.query == nil
        return namesOnlyHost ? address + "/" : address
    }
}

extension URL {
    /// Short for ``Address/comparable``.
    package var comparable: String { Address(self).comparable }
}
