import Foundation

/// Chooses the artwork of a show or an episode among the images that its elements offer.
struct Artwork {
    /// Where an image comes from, the best first.
    enum Source: Comparable {
        case image, mediaRSS, googlePlay, podcasting, enclosure, icon
    }

    private struct Candidate {
        let url: URL
        let source: Source
        /// Nil if the feed does not say.
        let aspectRatio: Double?

        var isSquare: Bool { aspectRatio.map { (0.9...1.1).contains($0) } ?? false }
        var isBanner: Bool { aspectRatio != nil && !isSquare }
    }

    private static let partsOfAvatarAddresses: [StaticString] = [
        "gravatar.com/avatar", "libravatar.org/avatar", "/avatars/", "//avatars.",
    ]
    private static let smallestSquare = 100

    /// Apple's is square by its rules, and is the publisher's own choice. So it beats every other.
    var iTunesImage: URL?
    /// An image that the feed says is the author's.
    var authorPortrait: URL?
    private var candidates: [Candidate] = []

    /// Whether an address names audio or video. Hosts let publishers upload a clip where an image belongs.
    static func isMedia(_ address: ByteSpan) -> Bool {
        let path = address.slice(0, address.firstOffset(of: "?") ?? address.count)
        let end = path.slice(path.count - ".webm".count)
        guard let dot = end.firstOffset(of: ".") else { return false }
        return MediaKind(pathExtension: end.slice(dot + 1).lowercasedString).isPlayable
    }

    /// Blogs attach their author's portrait to each post.
    func isAvatar(_ url: URL) -> Bool {
        url == authorPortrait
            || url.absoluteString.withByteSpan { address in
                Self.partsOfAvatarAddresses.contains { address.firstOffset(ofText: $0) != nil }
            }
    }

    mutating func offer(_ url: URL?, from source: Source, width: Int? = nil, height: Int? = nil) {
        var aspectRatio: Double? = source == .googlePlay ? 1 : nil
        if let width, let height, width > 0, height > 0 { aspectRatio = Double(width) / Double(height) }
        // An icon is too small to be preferred for its shape.
        if aspectRatio == 1, width ?? .max < Self.smallestSquare { aspectRatio = nil }
        offer(url, from: source, aspectRatio: aspectRatio)
    }

    /// The largest thumbnail is preferred, then the first image among the contents.
    mutating func offer(_ media: MediaTags) {
        for thumbnail in media.thumbnails.sorted(by: { $0.area > $1.area }) where !isAvatar(thumbnail.url) {
            offer(thumbnail.url, from: .mediaRSS, width: thumbnail.width, height: thumbnail.height)
        }
        for content in media.contents where content.kind == .image && !isAvatar(content.url) {
            offer(content.url, from: .mediaRSS, width: content.width, height: content.height)
        }
    }

    /// The widest is preferred, of those that are meant as artwork.
    mutating func offer(_ images: [PodcastingTags.Image]) {
        for image in images.sorted(by: { $0.width ?? 0 > $1.width ?? 0 }) {
            let isMeantAsArtwork = image.purposes.isEmpty || image.purposes.contains("artwork")
            guard isMeantAsArtwork, !MediaKind(type: image.type, url: image.url).isPlayable else { continue }
            if let ratio = image.aspectRatio.flatMap(Self.ratio) {
                offer(image.url, from: .podcasting, aspectRatio: ratio)
            } else {
                offer(image.url, from: .podcasting, width: image.width, height: image.height)
            }
        }
    }

    mutating func offer(_ enclosures: [Enclosure]) {
        for enclosure in enclosures where MediaKind(type: enclosure.type, url: enclosure.url) == .image {
            if !isAvatar(enclosure.url) { offer(enclosure.url, from: .enclosure) }
        }
    }

    /// Of those offered, the first image of the best source, unless that is a banner and there is a square.
    var best: URL? {
        guard candidates.count > 1 else { return candidates.first?.url }
        let ranked = candidates.sorted { $0.source < $1.source }
        guard let first = ranked.first, first.isBanner else { return ranked.first?.url }
        return (ranked.first(where: \.isSquare) ?? first).url
    }

    private mutating func offer(_ url: URL?, from source: Source, aspectRatio: Double?) {
        guard let url, !url.absoluteString.withByteSpan(Self.isMedia) else { return }
        candidates.append(Candidate(url: url, source: source, aspectRatio: aspectRatio))
    }

    /// Reads `16/9`, `16:9` or `1.5`.
    private static func ratio(_ text: String) -> Double? {
        let sides = text.split { " /:".contains($0) }.compactMap { Double($0) }
        return sides.count == 2 ? sides[0] / sides[1] : sides.first
    }
}
