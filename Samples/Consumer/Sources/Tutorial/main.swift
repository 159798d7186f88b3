// The program of docs/tutorial.md. From the repository's root:
//
//     swift run --package-path Samples/Consumer Tutorial

import EpisodeArtwork
import EpisodeHTTP
import EpisodeKit
import Foundation

let parsed = try FeedParser().parse(contentsOf: URL(fileURLWithPath: "Samples/Feeds/harbour-lights.xml"))
let newest = parsed.feed.episodes[0]
print(parsed.feed.title, "has", parsed.feed.episodes.count, "episodes.")
print(newest.title, newest.iTunesDuration ?? "", newest.enclosureURL?.absoluteString ?? "")

let list: any EpisodeDataSource = EpisodeList(feeds: [parsed.feed]).sorted(.newestFirst).limited(perSection: 3)
print(list.numberOfSections, "section with", list.numberOfRows(inSection: 0), "rows")
print(list.artworkURL(at: IndexPath(indexes: [0, 1]))?.absoluteString ?? "no artwork")

struct SampleImages: HTTPTransport {
    func get(_ request: TransportRequest) async throws -> TransportResponse {
        let fileURL = URL(fileURLWithPath: "Samples/Images/" + request.url.lastPathComponent)
        return TransportResponse(status: 200, body: try Data(contentsOf: fileURL))
    }
}

var configuration = ArtworkConfiguration()
configuration.transport = SampleImages()
let loader = ArtworkLoader<String>(configuration: configuration) { data, _ in
    "data:image/jpeg;base64," + data.base64EncodedString()
}

func escaped(_ text: String?) -> String { (text ?? "").replacing("&", with: "&amp;").replacing("<", with: "&lt;") }

var html = "<!doctype html><meta charset=utf-8><table cellpadding=6>"
for section in 0..<list.numberOfSections {
    html += "<tr><th colspan=3>\(escaped(list.titleForHeader(inSection: section)))"
    for row in 0..<list.numberOfRows(inSection: section) {
        let path = IndexPath(indexes: [section, row])
        html += "<tr><td>"
        if let url = list.artworkURL(at: path), let image = try? await loader.image(for: url) {
            html += "<img width=64 alt='' src='\(image)'>"
        }
        let episode = list.episode(at: path)
        html += "<td>\(escaped(episode.title))<td>\(escaped(episode.clockText))"
    }
}
try Data((html + "</table>").utf8).write(to: URL(fileURLWithPath: "table.html"))
print("Wrote table.html with", html.ranges(of: "<img").count, "images")
