import EpisodeBase
import Foundation

// Users store these IDs, so what goes into each hash, and in which order, must never change.

extension PodcastFeed {
    /// Derives the feed's ID from the best name that it has, and from it those of the episodes.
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

    /// Gives every episode and live item an ID that is unique within the feed, and that depends on the feed's.
    package mutating func assignEpisodeIDs() {
        let ids = Self.ids(for: episodes, scope: StableHash.of(id.rawValue))
        for index in episodes.indices { episodes[index].id = ids[index] }
        let liveIDs = Self.ids(for: liveItems.map(\.episode), scope: StableHash.of(id.rawValue, "live"))
        for index in liveItems.indices { liveItems[index].episode.id = liveIDs[index] }
    }

    /// An ID comes from the episode's guid, else its media address. When several episodes share that, each of them
    /// is told apart by its details instead, so that a newer repeat never takes over an older episode's ID.
    private static func ids(for episodes: [PodcastEpisode], scope: UInt64) -> [EpisodeID] {
        let keys = episodes.indices.map { index in
            if let guid = episodes[index].guid { return StableHash.of(guid) }
            return episodes[index].identityHashWithoutGUID
        }
        let repeatedKeys = repeatedValues(in: keys)

        // Episodes whose details are the same too are numbered in the order of the document.
        var occurrences: [UInt64: UInt64] = [:]
        return keys.indices.map { index in
            var hash = StableHash()
            hash.add(scope)
            if repeatedKeys.contains(keys[index]) {
                let details = episodes[index].detailedIdentityHash
                let occurrence = occurrences[details, default: 0] + 1
                occurrences[details] = occurrence
                hash.add(details)
                hash.add(occurrence)
            } else {
                hash.add(keys[index])
            }
            return EpisodeID(hash: hash.value)
        }
    }

    private static func repeatedValues(in values: [UInt64]) -> Set<UInt64> {
        var seen = Set<UInt64>(minimumCapacity: values.count)
        var repeated: Set<UInt64> = []
        for value in values {
            let isNew = seen.insert(value).inserted
            if !isNew { repeated.insert(value) }
        }
        return repeated
    }
}

extension PodcastEpisode {
    fileprivate var identityHashWithoutGUID: UInt64 {
        guard let enclosure = mainEnclosure else { return detailedIdentityHash }
        return StableHash.of(enclosure.address.absoluteString)
    }

    /// A hash of the guid, the media address, the title and the date together.
    var detailedIdentityHash: UInt64 {
        // Zero would be the bit pattern of a real date, the start of 1970.
        let noDate: UInt64 = 1
        var hash = StableHash()
        hash.add(guid ?? "")
        hash.add(mainEnclosure?.address.absoluteString ?? "")
        hash.add(title)
        hash.add(publishedAt?.timeIntervalSince1970.bitPattern ?? noDate)
        return hash.value
    }
}
