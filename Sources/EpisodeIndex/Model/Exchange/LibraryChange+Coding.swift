import EpisodeKit
import Foundation

// The JSON of a change, whose three parts a backup uses too. No key ever changes.
extension LibraryChange: Codable {
    struct FeedJSON: Codable {
        var address: String?
        var guid: String?
        var id: FeedID?
        var title: String?

        var key: PortableKey { PortableKey(feedAddress: address, feedGUID: guid?.lowercased(), feedID: id) }
    }

    struct EpisodeJSON: Codable {
        var guid: String?
        var media: String?
        var title: String?
        var publishedAt: DateJSON?
        var length: Int64?
        var duration: Double?

        var key: PortableKey.Episode {
            PortableKey.Episode(
                guid: guid, media: media, title: title, publishedAt: publishedAt?.date, length: length,
                duration: duration)
        }
    }

    struct FieldJSON: Codable {
        var field: String
        var value: Value?
        var time: DateJSON?
        var device: String
    }

    struct DateJSON: Codable {
        let date: Date

        init?(_ date: Date?) {
            guard let date else { return nil }
            self.date = date
        }

        init(from decoder: any Decoder) throws {
            guard let date = Date(exactText: try String(from: decoder)) else {
                throw DecodingError.dataCorrupted(.init(codingPath: decoder.codingPath, debugDescription: "not a date"))
            }
            self.date = date
        }

        func encode(to encoder: any Encoder) throws { try date.exactText.encode(to: encoder) }
    }

    private enum CodingKeys: CodingKey {
        case feed, episode
    }

    /// Unknown keys are ignored, and unknown fields are kept.
    /// - Throws: `DecodingError` if a key that is needed is missing, or has the wrong type.
    public init(from decoder: any Decoder) throws {
        let container = try decoder.container(keyedBy: CodingKeys.self)
        let feed = try container.decodeIfPresent(FeedJSON.self, forKey: .feed)
        let episode = try container.decodeIfPresent(EpisodeJSON.self, forKey: .episode)
        self.init(try FieldJSON(from: decoder), of: (feed?.key ?? PortableKey()).naming(episode?.key))
        feedTitle = feed?.title
    }

    /// Dates are ISO 8601 text, whatever the encoder's own strategy.
    public func encode(to encoder: any Encoder) throws {
        try fieldJSON.encode(to: encoder)
        var container = encoder.container(keyedBy: CodingKeys.self)
        if key.namesFeed { try container.encode(FeedJSON(key, title: feedTitle), forKey: .feed) }
        try container.encodeIfPresent(key.episode.map(EpisodeJSON.init), forKey: .episode)
    }

    init(_ json: FieldJSON, of key: PortableKey) {
        self.init(
            ListenerField(rawValue: json.field), json.value ?? .null, of: key, at: json.time?.date, device: json.device)
    }

    var fieldJSON: FieldJSON {
        FieldJSON(field: field, value: value == .null ? nil : value, time: DateJSON(time), device: device)
    }
}

extension LibraryChange.FeedJSON {
    init(_ key: PortableKey, title: String?) {
        self.init(address: key.feedAddress, guid: key.feedGUID, id: key.feedID, title: title)
    }
}

extension LibraryChange.EpisodeJSON {
    init(_ key: PortableKey.Episode) {
        self.init(
            guid: key.guid, media: key.media, title: key.title, publishedAt: LibraryChange.DateJSON(key.publishedAt),
            length: key.length, duration: key.duration)
    }
}

extension LibraryChange.Value: Codable {
    /// Decodes a flag, a number or text.
    public init(from decoder: any Decoder) throws {
        if try decoder.singleValueContainer().decodeNil() {
            self = .null
        } else if let flag = try? Bool(from: decoder) {
            self = .flag(flag)
        } else if let number = try? Double(from: decoder) {
            self = .number(number)
        } else {
            self = .text(try String(from: decoder))
        }
    }

    /// Encodes the value by itself.
    public func encode(to encoder: any Encoder) throws {
        switch self {
        case .null: try String?.none.encode(to: encoder)
        case .flag(let flag): try flag.encode(to: encoder)
        case .number(let number): try number.encode(to: encoder)
        case .text(let text): try text.encode(to: encoder)
        }
    }
}
