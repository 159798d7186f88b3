import EpisodeKit
import Foundation

// The keys are the properties' names. Saved queries are stored so, and therefore no key ever changes.
extension EpisodeQuery {
    /// Unknown keys are ignored, and a property whose key is missing has its default.
    /// - Throws: `DecodingError` if a value has the wrong type.
    public init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: CodingKeys.self)
        func value<Value: Decodable>(_ key: CodingKeys) throws -> Value? {
            try container.decodeIfPresent(Value.self, forKey: key)
        }

        self.init()
        feedIDs = try value(.feedIDs)
        episodeIDs = try value(.episodeIDs)
        folder = try value(.folder)
        isPlayed = try value(.isPlayed)
        isStarred = try value(.isStarred)
        isInProgress = try value(.isInProgress)
        isWithdrawn = try value(.isWithdrawn)
        isInInbox = try value(.isInInbox)
        isQueued = try value(.isQueued)
        queueName = try value(.queueName)
        isInHistory = try value(.isInHistory)
        isBookmarked = try value(.isBookmarked)
        isDownloaded = try value(.isDownloaded)
        appDataKey = try value(.appDataKey)
        publishedSince = try value(.publishedSince)
        publishedBefore = try value(.publishedBefore)
        arrivedSince = try value(.arrivedSince)
        heardSince = try value(.heardSince)
        minimumDuration = try value(.minimumDuration)
        maximumDuration = try value(.maximumDuration)
        season = try value(.season)
        episodeType = try value(.episodeType)
        order = try value(.order) ?? order
        groupsByFeed = try value(.groupsByFeed) ?? groupsByFeed
        limitPerFeed = try value(.limitPerFeed)
        limit = try value(.limit)
        includesNotes = try value(.includesNotes) ?? includesNotes
    }
}
