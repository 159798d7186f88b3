import Foundation

extension PodcastFeed {
    /// Derives the feed's ID, and from it those of the episodes.
    mutating func assignIDs(address: URL?) {
        if let address {
            id = FeedID(address: address)
        } else if let guid = podcasting.guid {
            id = FeedID(hash: StableHash.of("guid", guid.lowercased()))
        } else if let selfURL {
            id = FeedID(address: selfURL)
        } else {
            id = FeedID(hash: StableHash.of("title", link?.absoluteString ?? "", title))
        }
        assignEpisodeIDs()
    }

    package mutating func assignEpisodeIDs() {
        let ids = Self.ids(for: episodes, scope: StableHash.of(id.rawValue))
        for index in episodes.indices { episodes[index].id = ids[index] }
        let liveIDs = Self.ids(for: liveItems.map(\.episode), scope: StableHash.of(id.rawValue, "live"))
        for index in liveItems.indices { liveItems[index].episode.id = liveIDs[index] }
    }

    /// All the items that share a key get the detailed one, so a newer repeat never takes over an older item's ID.
    private static func ids(for episodes: [PodcastEpisode], scope: UInt64) -> [EpisodeID] {
        let keys = episodes.withUnsafeBufferPointer { episodes in
            // Through a pointer, the guid is read without a copy of its whole episode.
            episodes.indices.map { index in
                episodes.baseAddress?[index].guid.map(StableHash.of) ?? episodes[index].identityHashWithoutGUID
            }
        }
        var seen = Set<UInt64>(minimumCapacity: keys.count)
        let shared = Set(keys.filter { !seen.insert($0).inserted })
        var repeats: [UInt64: UInt64] = [:]
        return keys.indices.map { index in
            var hash = StableHash()
            hash.add(scope)
            if !shared.contains(keys[index]) {
                hash.add(keys[index])
            } else {
                let key = episodes[index].detailedIdentityHash
                repeats[key, default: 0] += 1
                hash.add(key)
                hash.add(repeats[key, default: 0])
            }
            return EpisodeID(hash: hash.value)
        }
    }
}

extension PodcastEpisode {
    fileprivate var identityHashWithoutGUID: UInt64 {
        enclosureURL.map { StableHash.of($0.absoluteString) } ?? detailedIdentityHash
    }

    var detailedIdentityHash: UInt64 {
        var hash = StableHash()
        hash.add(guid ?? "")
        hash.add(enclosureURL?.absoluteString ?? "")
        hash.add(title)
        hash.add(publishedAt?.timeIntervalSince1970.bitPattern ?? 1)
        return hash.value
    }
}
