import EpisodeHTTP
import EpisodeIndex
import EpisodeKit
import EpisodeService
import Foundation
import Testing

@testable import EpisodeServer
@testable import EpisodeTestSupport

struct RouteTests {
    @Test func pagesGiveEachRowOnceAndNoNotes() async throws {
        try await Running.with { api in
            try await api.subscribe(to: api.items(1...60))
            try await api.subscribe(to: api.items(101...103), title: "Other")
            let first = try await api("GET episodes")
            #expect(first.list.rowCount == 50)
            #expect(!first.text.contains("Notes of"))
            let second = try await api("GET episodes?cursor=\(#require(first.json["next"]?.string))")
            #expect(second.json["next"] == nil)
            #expect(second.list.sections.map(\.title) == ["Show", "Other"])
            #expect(try await first.list.appending(second.list).titles == api.library.episodes().titles)
            let row = try await api("GET episodes?limit=1&notes=true").json["sections"]?.elements[0]["rows"]?.elements[
                0]
            #expect(row?["notes"]?["text"] == "Notes of 60")
        }
    }

    @Test(arguments: [
        ("played=true", "1"), ("played=false&starred=TRUE", "2"), ("inProgress=true", "3"), ("queue=up+next", "4 2"),
        ("queued=true&order=oldest", "2 4"), ("history=true", "3 1"), ("since=2024-01-01T03:00:00Z", "4 3"),
        ("before=2024-01-01", ""), ("limitPerFeed=1", "4"), ("type=bonus", ""), ("group=day&limit=2", "4 3"),
    ])
    func filters(query: String, numbers: String) async throws {
        try await Running.with { api in
            let ids = try await api.subscribe(to: api.items(1...4))
            try await api("PATCH episodes/\(ids[0])", #"{"isPlayed":true}"#)
            try await api("PATCH episodes/\(ids[1])", #"{"isStarred":true}"#)
            try await api("PATCH episodes/\(ids[2])", #"{"positionSeconds":12.5}"#)
            try await api("POST queues/Up%20Next", #"{"episodeIDs":["\#(ids[3])","\#(ids[1])"]}"#)
            let reply = try await api("GET episodes?\(query)")
            #expect(reply.status == 200)
            #expect(reply.list.titles == numbers.split(separator: " ").map { "Episode \($0)" })
        }
    }

    @Test func subscribesRefreshesSetsAndUnsubscribes() async throws {
        try await Running.with { api in
            let url = api.publisher.serve("/feed", rss(api.items(1...2)))
            let added = try await api("POST feeds", #"{"address":"\#(url)"}"#).json["feeds"]?.elements.first
            let id = try #require(added?["feedID"]?.string)
            api.publisher.serve("/feed", rss(api.items(1...3)))
            #expect(try await api("POST refresh").json["added"] == 1)
            #expect(try await api("GET inbox").list.titles == ["Episode 3"])
            try await api("DELETE inbox")
            #expect(try await api("GET inbox").list.titles == [])

            try await api("PATCH feeds/\(id)", #"{"order":"oldest","folders":[["A","B"]]}"#)
            #expect(try await api("GET episodes?folder=a/b&order=show&limit=1").list.titles == ["Episode 1"])
            #expect(try await api("GET feeds").json["feeds"]?.elements.map { $0["source"] } == ["\(url)"])
            #expect(try await api("DELETE feeds/\(id)").status == 204)
            #expect(try await api("GET feeds/\(id)").refusal == "404 notFound")
        }
    }

    @Test func keepsQueuesBookmarksListsAndHistory() async throws {
        try await Running.with { api in
            let ids = try await api.subscribe(to: api.items(1...3))
            try await api("POST queues/a%2Fb", #"{"episodeIDs":["\#(ids[0])","\#(ids[1])"]}"#)
            try await api("POST queues/A%2FB", #"{"episodeIDs":["\#(ids[2])"],"index":1}"#)
            try await api("DELETE queues/a%2Fb/\(ids[0])")
            #expect(try await api("GET queues").json == ["queues": ["a/b"]])
            #expect(try await api("GET queues/a%2Fb").list.titles == ["Episode 3", "Episode 2"])

            let bookmark = try await api("POST bookmarks", #"{"episodeID":"\#(ids[0])","timeSeconds":5}"#).json
            #expect(try await api("GET bookmarks?episodeID=\(ids[0])").json == bookmark)
            try await api("PUT lists/Marked?bookmarked=true")
            #expect(try await api("GET episodes?list=marked").list.titles == ["Episode 1"])
            try await api("DELETE bookmarks/\(#require(bookmark["bookmarks"]?.elements.first?["id"]?.string))")
            #expect(try await api.library.bookmarks.all() == [])

            let end = try await api(
                "POST episodes/\(ids[1])/progress", #"{"positionSeconds":999,"durationSeconds":1000}"#)
            #expect(end.json == ["id": .text(ids[1].rawValue), "isPlayed": true, "positionSeconds": 0])
            #expect(try await api("GET history").list.titles == ["Episode 2"])
            try await api("DELETE history/\(ids[1])")
            #expect(try await api("GET history").list.titles == [])
        }
    }

    @Test func aLateReportCountsUnlessTheEpisodeWasHeardSince() async throws {
        try await Running.with { api in
            let progress = "POST episodes/\(try await api.subscribe(to: [Item(1)])[0])/progress"
            #expect(try await api(progress, #"{"positionSeconds":20,"secondsAgo":3600}"#).json["positionSeconds"] == 20)
            #expect(try await api(progress, #"{"positionSeconds":10,"secondsAgo":7200}"#).json["positionSeconds"] == 20)
            #expect(try await api(progress, #"{"positionSeconds":30,"secondsAgo":0}"#).json["positionSeconds"] == 30)
        }
    }

    @Test func searchesNotesAndWhatIsSaid() async throws {
        try await Running.with { api in
            let vtt = api.publisher.serve("/1.vtt", "WEBVTT\n\n01:05.000 --> 01:07.000\nThe tide turns\n")
            let extra =
                "<description>0:00 Start\n0:30 Harbour</description><podcast:transcript url='\(vtt)' type='text/vtt'/>"
            let ids = try await api.subscribe(to: [Item(1, extra: extra), Item(2)])
            #expect(try await api("GET search?q=harbour").list.titles == ["Episode 1"])
            #expect(try await api("GET search?q=harbuor").json["suggestion"] == "harbour")
            #expect(try await api("GET episodes/\(ids[0])/chapters").json["chapters"]?.elements.count == 2)
            #expect(try await api("GET episodes/\(ids[0])/transcript").json["cues"]?.elements.count == 1)
            #expect(try await api("GET episodes/\(ids[1])/transcript").json["cues"] == [])
            #expect(try await api("GET search/spoken?q=tide").json["hits"]?.elements.first?["startSeconds"] == 65)
        }
    }

    @Test func refusesWhatMakesNoSenseAndChangesNothing() async throws {
        try await Running.with { api in
            let id = try await api.subscribe(to: api.items(1...1))[0]
            let queries = [
                "limit=0", "limit=1001", "limit=1&limit=2", "cursor=x", "played=maybe", "plaid=true",
                "since=01/02/2024",
                "minDuration=nan", "maxDuration=1e999", "season=99999999999999999999", "queue=%FF", "order=best",
            ]
            for query in queries { #expect(try await api("GET episodes?\(query)").refusal == "400 invalidArgument") }
            let bodies = [
                "[]", "{", #"{"played":true}"#, #"{"isPlayed":1}"#, #"{"isPlayed":null}"#,
                #"{"isStarred":true,"positionSeconds":-1}"#, #"{"isPlayed":\#("[".times(400))\#("]".times(400))}"#,
            ]
            for body in bodies { #expect(try await api("PATCH episodes/\(id)", body).refusal == "400 invalidArgument") }
            #expect(try await api.library.row(for: id)?.state == PlaybackState())

            #expect(try await api("GET search").refusal == "400 invalidArgument")
            for path in ["episodes/%00", "nothing", "episodes/", "episodes?list=none", "media/..%2Findex.sqlite"] {
                #expect(try await api("GET \(path)").refusal == "404 notFound")
            }
            let reply = try await api("PUT feeds")
            #expect(reply.refusal == "405 methodNotAllowed")
            #expect(reply.headers["Allow"] == "GET, POST")
            let missing = try await api("POST feeds", #"{"address":"\#(api.publisher.url("/none"))"}"#)
            #expect(missing.refusal == "424 refused")
        }
    }
}
