import Foundation

extension PodcastEpisode {
    /// The enclosures as RSS needs them. Each has a type, and the media to play is the first, since most apps look at
    /// no other enclosure and not at Media RSS.
    var enclosuresForRSS: [Enclosure] {
        guard var main = mainEnclosure else { return [] }
        let isVideo = media.contents.contains { $0.address == main.address && $0.kind == .video }
        if isVideo, main.type == nil, main.kind == .unknown { main.type = "video/mp4" }

        var others = enclosures
        if let index = others.firstIndex(where: { $0.address == main.address }) { others.remove(at: index) }
        return ([main] + others).map { enclosure in
            var typed = enclosure
            typed.type = enclosure.type ?? MediaType.guessed(for: enclosure.url)
            return typed
        }
    }

    /// The feed's own text, unless the length came from elsewhere because that text cannot be read.
    var durationTextForRSS: String? {
        guard let iTunesDuration, DurationReader.seconds(in: iTunesDuration) == duration else {
            return duration?.xmlText
        }
        return iTunesDuration
    }

    /// Where a program has removed the length, Media RSS must not bring it back.
    var mediaForRSS: MediaTags {
        guard duration == nil, durationInMediaTags != nil else { return media }
        var media = media
        for index in media.contents.indices { media.contents[index].duration = nil }
        return media
    }
}
