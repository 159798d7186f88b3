import Foundation
import Testing

@testable import EpisodeKit
@testable import EpisodeTestSupport

/// JSON that an older release stored or exported lacks the newer keys, and must still decode.
struct TolerantDecodingTests {
    /// The keys without which an object means nothing, by the key that holds the object.
    ///
    /// Never add a new property of a released type here, since no stored JSON has it. Give it a default instead, as
    /// CodingDefaults.swift describes.
    private static let requiredKeys: [String: Set<String>] = [
        "feed": ["id", "title"], "episodes": ["id", "title"], "episode": ["id", "title"], "liveItems": ["episode"],
        "categories": ["name"], "iTunesCategories": ["name"], "subcategories": ["name"],
        "unknownElements": ["name"], "children": ["name"], "image": ["url"], "cloud": ["domain"],
        "enclosures": ["url"], "contents": ["url"], "thumbnails": ["url"], "chapters": ["startTime"],
        "people": ["name"], "locations": ["name"], "location": ["name"], "funding": ["url"], "contentLinks": ["url"],
        "license": ["identifier"], "socialInteractions": ["protocolName"], "chat": ["server"],
        "textRecords": ["text"], "images": ["url"], "transcripts": ["url"], "chaptersFile": ["url"],
        "soundbites": ["startTime", "duration"], "season": ["number"], "episodeNumber": ["number"],
        "sources": ["url"], "integrity": ["type", "value"], "trailers": ["url"],
        "recipients": ["address", "split"], "timeSplits": ["startTime", "duration"],
    ]

    @Test func aFullFeedDecodesWithoutAnyOneOptionalKey() throws {
        let removals = try removals(from: fullFeed(), named: "feed")
        let removedKeys = Set(removals.map(\.key))
        #expect(removedKeys.isSuperset(of: ["isHidden", "role", "isFee", "remotePercentage", "cloud", "children"]))

        for removal in removals {
            if Self.requiredKeys[removal.holder, default: []].contains(removal.key) {
                #expect(throws: DecodingError.self, "\(removal)") { try removal.decode(PodcastFeed.self) }
            } else {
                #expect(throws: Never.self, "\(removal)") { try removal.decode(PodcastFeed.self) }
            }
        }
    }

    @Test func aMissingKeyGivesThePropertysDefault() throws {
        typealias Tags = PodcastingTags
        let url = "https://e.com/a".url
        try expectDefaults(of: PodcastFeed(title: "F"), named: "feed")
        try expectDefaults(of: PodcastEpisode(title: "E"), named: "episode")
        try expectDefaults(of: Chapter(startTime: 1), named: "chapters")
        try expectDefaults(of: Enclosure(url: url), named: "enclosures")
        try expectDefaults(of: Tags.Person(name: "P"), named: "people")
        try expectDefaults(of: Tags.Location(name: "L"), named: "locations")
        try expectDefaults(of: Tags.ValueRecipient(address: "a", split: 1), named: "recipients")
        try expectDefaults(of: Tags.ValueTimeSplit(startTime: 1, duration: 2), named: "timeSplits")
        try expectDefaults(of: Tags.AlternateEnclosure(), named: "alternateEnclosures")
        try expectDefaults(of: Tags.UpdateFrequency(), named: "updateFrequency")
        try expectDefaults(of: PlaybackState(), named: "state")
    }

    /// These types list their keys, so the compiler would silently leave a new property out of the JSON.
    @Test func everyStoredPropertyHasAKey() {
        let url = "https://e.com/a".url
        #expect(Mirror(reflecting: Enclosure(url: url)).children.count == Enclosure.CodingKeys.allCases.count)
        let contentProperties = Mirror(reflecting: MediaTags.Content(url: url)).children.count
        #expect(contentProperties == MediaTags.Content.CodingKeys.allCases.count)
        #expect(Mirror(reflecting: PodcastFeed(title: "F")).children.count == PodcastFeed.CodingKeys.allCases.count)
        let stateProperties = Mirror(reflecting: PlaybackState()).children.count
        #expect(stateProperties == PlaybackState.CodingKeys.allCases.count)
    }

    /// This fails when an episode gains a property, until that is both coded and set in `fullFeed`.
    @Test func everyPropertyOfAnEpisodeSurvivesJSON() throws {
        let episode = try fullFeed().episodes[0]
        let pairs = zip(Mirror(reflecting: episode).children, Mirror(reflecting: PodcastEpisode()).children)
        let unset = pairs.filter { "\($0.value)" == "\($1.value)" }.map(\.0.label)
        #expect(unset == [])
        #expect(try JSONDecoder().decode(PodcastEpisode.self, from: JSONEncoder().encode(episode)) == episode)
    }

    @Test(arguments: [
        ("", nil),
        (#", "isStarred": true"#, PlaybackState(isStarred: true)),
        (#", "positionSeconds": 12.5"#, PlaybackState(position: 12.5)),
        (#", "isPlayed": false"#, PlaybackState()),
    ])
    func aRowHasAStateOnlyIfItHasOneOfItsKeys(keys: String, state: PlaybackState?) throws {
        #expect(try decodeRow(withKeys: keys).state == state)
    }

    @Test func aDamagedStateIsAnErrorRatherThanNoState() {
        #expect(throws: DecodingError.self) { try decodeRow(withKeys: #", "isPlayed": "perhaps""#) }
    }

    private func decodeRow(withKeys keys: String) throws -> EpisodeList.Row {
        let json = """
            {"version": 1, "feeds": [{"id": "f", "title": "F"}],
             "sections": [{"id": "s", "rows": [{"id": "e", "title": "E", "feedID": "f"\(keys)}]}]}
            """
        return try #require(JSONDecoder().decode(EpisodeList.self, from: json.data).rows.first)
    }

    /// `value` has only defaults, but for its required keys, so losing any other key must change nothing.
    private func expectDefaults<Value: Codable & Equatable>(of value: Value, named name: String) throws {
        for removal in try removals(from: value, named: name)
        where !Self.requiredKeys[removal.holder, default: []].contains(removal.key) {
            #expect(try removal.decode(Value.self) == value, "\(removal)")
        }
    }

    /// A feed with at least one value of every type in the model.
    private func fullFeed() throws -> PodcastFeed {
        let channel = """
            <link>https://e.com/</link><description>D</description><pubDate>4 Mar 2024</pubDate><ttl>60</ttl>
            <itunes:owner><itunes:name>N</itunes:name><itunes:email>n@e.com</itunes:email></itunes:owner>
            <itunes:category text="Arts"><itunes:category text="Books"/></itunes:category>
            <itunes:type>serial</itunes:type><itunes:explicit>no</itunes:explicit>
            <image><url>https://e.com/i.png</url><title>T</title><width>1</width></image>
            <cloud domain="e.com" port="80"/><textInput><title>T</title><name>q</name></textInput>
            <podcast:liveItem status="live" start="2024-03-04T10:00:00Z"><title>On air</title></podcast:liveItem>
            """
        let item = """
            <title>E</title><guid isPermaLink="false">g</guid><pubDate>4 Mar 2024</pubDate>
            <description>D</description><category domain="d">C</category><comments>https://e.com/c</comments>
            <enclosure url="https://e.com/a.mp3" length="5" type="audio/mpeg"/><itunes:duration>61</itunes:duration>
            <itunes:episodeType>full</itunes:episodeType><itunes:keywords>a,b</itunes:keywords>
            <media:content url="https://e.com/a.mp4" isDefault="true"/><media:thumbnail url="https://e.com/t.jpg"/>
            <psc:chapters><psc:chapter start="0" title="Start"/></psc:chapters><other><child>text</child></other>
            <itunes:title>T</itunes:title><link>https://e.com/1</link><atom:updated>2024-03-05</atom:updated>
            <content:encoded>C</content:encoded><itunes:summary>S</itunes:summary><itunes:subtitle>U</itunes:subtitle>
            <author>A</author><itunes:explicit>no</itunes:explicit><itunes:block>yes</itunes:block>
            <itunes:episode>1</itunes:episode>
            """
        let podcastingTags = PodcastingSamples.tags.map(\.xml).joined()
        var parser = FeedParser()
        parser.keepsUnknownElements = true
        var feed = try parser.parse(rss(channel + "<item>\(item)\(podcastingTags)</item>").data).feed
        // Only a JSON chapters file gives a chapter a location.
        feed.episodes[0].chapters[0].location = PodcastingTags.Location(name: "L")
        return feed
    }

    // MARK: Taking keys out of JSON

    private struct Removal: CustomStringConvertible {
        /// The key that holds the object, or the array of objects, from which `key` was removed.
        let holder: String
        let key: String
        /// What is left.
        var json: Any

        var description: String { "without \(holder).\(key)" }

        func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
            try JSONDecoder().decode(type, from: JSONSerialization.data(withJSONObject: json))
        }
    }

    /// The value's JSON once for each of its keys, at any depth, with that key taken out.
    private func removals(from value: some Encodable, named name: String) throws -> [Removal] {
        removals(fromJSON: try JSONSerialization.jsonObject(with: JSONEncoder().encode(value)), holder: name)
    }

    private func removals(fromJSON json: Any, holder: String) -> [Removal] {
        var result: [Removal] = []
        if let object = json as? [String: Any] {
            for (key, member) in object {
                var copy = object
                copy[key] = nil
                result.append(Removal(holder: holder, key: key, json: copy))
                for var nested in removals(fromJSON: member, holder: key) {
                    copy[key] = nested.json
                    nested.json = copy
                    result.append(nested)
                }
            }
        } else if let array = json as? [Any] {
            for (index, element) in array.enumerated() {
                var copy = array
                for var nested in removals(fromJSON: element, holder: holder) {
                    copy[index] = nested.json
                    nested.json = copy
                    result.append(nested)
                }
            }
        }
        return result
    }
}
