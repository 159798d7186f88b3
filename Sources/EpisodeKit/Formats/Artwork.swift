import Foundation

/// Chooses the artwork of a show or an episode among the images that its elements offer.
struct Artwork {
    /// Where an image comes from, the best first.
    enum Source: Comparable {
        case image, mediaRSS, googlePlay, podcasting, enclosure, icon
    }

    private struct Candidate {
        let address: LazyURL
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
    var iTunesImage: LazyURL?
    /// An image that the feed says is the author's.
    var authorPortrait: LazyURL?
    private var candidates: [Candidate] = []

    /// Whether an address names audio or video. Hosts let publishers upload a clip where an image belongs.
    static func isMedia(_ address: ByteSpan) -> Bool {
        let path = address.slice(0, address.firstOffset(of: "?") ?? address.count)
        let end = path.slice(path.count - ".webm".count)
        guard let dot = end.firstOffset(of: ".") else { return false }
        return MediaKind(pathExtension: end.slice(dot + 1).lowercasedString).isPlayable
    }

    /// Blogs attach their author's portrait to each post.
    func isAvatar(_ address: LazyURL) -> Bool {
        if address == authorPortrait { return true }
        return address.absoluteString.withByteSpan { text in
            Self.partsOfAvatarAddresses.contains { text.firstOffset(ofText: $0) != nil }
        }
    }

    mutating func offer(_ address: LazyURL?, from source: Source, width: Int? = nil, height: Int? = nil) {
        var aspectRatio: Double? = source == .googlePlay ? 1 : nil
        if let width, let height, width > 0, height > 0 { aspectRatio = Double(width) / Double(height) }
        // An icon is too small to be preferred for its shape.
        if aspectRatio == 1, let width, width < Self.smallestSquare { aspectRatio = nil }
        offer(address, from: source, aspectRatio: aspectRatio)
    }

    /// The largest thumbnail is preferred, then the first image among the contents.
    mutating func offer(_ media: MediaTags) {
        for thumbnail in media.thumbnails.sorted(by: { $0.area > $1.area }) {
            let address = LazyURL(thumbnail.url)
            if !isAvatar(address) { offer(address, from: .mediaRSS, width: thumbnail.width, height: thumbnail.height) }
        }
        for content in media.contents where content.kind == .image && !isAvatar(content.address) {
            offer(content.address, from: .mediaRSS, width: content.width, height: content.height)
        }
    }

    /// The widest is preferred, of those that are meant as artwork.
    mutating func offer(_ images: [PodcastingTags.Image]) {
        for image in images.sorted(by: { ($0.width ?? 0) > ($1.width ?? 0) }) {
            let isMeantAsArtwork = image.purposes.isEmpty || image.purposes.contains("artwork")
            guard isMeantAsArtwork, !MediaKind(type: image.type, url: image.url).isPlayable else { continue }
            if let ratio = image.aspectRatio.flatMap(Self.ratio) {
                offer(LazyURL(image.url), from: .podcasting, aspectRatio: ratio)
            } else {
                offer(LazyURL(image.url), from: .podcasting, width: image.width, height: image.height)
            }
        }
    }

    mutating func offer(_ enclosures: [Enclosure]) {
        for enclosure in enclosures where enclosure.kind == .image && !isAvatar(enclosure.address) {
            offer(enclosure.address, from: .enclosure)
        }
    }

    /// Of those offered, the first image of the best source, unless that is a banner and there is a square.
    var best: LazyURL? {
        guard candidates.count > 1 else { return candidates.first?.address }
        let ranked = candidates.sorted { $0.source < $1.source }
        guard let first = ranked.first, first.isBanner else { return ranked.first?.address }
        return (ranked.first(where: \.isSquare) ?? first).address
    }

    private mutating func offer(_ address: LazyURL?, from source: Source, aspectRatio: Double?) {
        guard let address, !address.absoluteString.withByteSpan(Self.isMedia) else { return }
        candidates.append(Candidate(address: address, source: source, aspectRatio: aspectRatio))
    }

    /// Reads `16/9`, `16:9` or `1.5`.
    private static func ratio(_ text: String) -> Double? {
        let sides = text.split { " /:".contains($0) }.compactMap { Double($0) }
        return sides.count == 2 ? sides[0] / sides[1] : sides.first
    }
}
